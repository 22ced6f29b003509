from django.urls import include, path

from uhweb.accounts.views import account, entering, people

in_campaign = [
    path("invite/", people.invite, name="invite"),
    path("invite/<uuid:invitation_id>/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path("members/<uuid:member_id>/link/", people.link_for_member, name="link-for-member"),
]

urlpatterns = [
    path("sign-in/", entering.sign_in, name="sign-in"),
    path("sign-in/<slug:secret>/", entering.use_sign_in_link, name="sign-in-link"),
    path("sign-out/", entering.sign_out, name="sign-out"),
    path("sign-up/", entering.sign_up, name="sign-up"),
    path("set-up/<slug:secret>/", entering.set_up, name="set-up"),
    path("join/", entering.join_by_code, name="join-by-code"),
    path("join/<slug:code>/", entering.join, name="join"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/delete/", account.delete_account, name="delete-account"),
    path("account/tokens/", account.create_token, name="create-token"),
    path("account/tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("site/", people.site, name="site"),
    path("site/accounts/<int:user_id>/link/", people.link_for_account, name="link-for-account"),
    path("site/accounts/<int:user_id>/disable/", people.disable_account, name="disable-account"),
    path("site/accounts/<int:user_id>/enable/", people.enable_account, name="enable-account"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
]
