from contextlib import suppress

import pytest
from django.http import Http404
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from campaigns.live.watcher import Subscription, _unseated
from campaigns.members.services import hand_over, leave, remove_member, set_role
from campaigns.models import Membership, Role
from campaigns.services import personal_seat
from characters import ownership
from characters.models import Character
from characters.services import set_archived
from tests.factories import CharacterFactory, make_character, make_seat
from tests.threads import at_once


def member(seat):
    return Membership.objects.get(user=seat.user, campaign=seat.campaign).pk


def roles(seat):
    return dict(seat.campaign.memberships.values_list("user__username", "role"))


def kept_by(seat):
    return Character.objects.filter(campaign__personal_to=seat.user)


def test_a_co_judge_sees_the_secrets_until_made_a_player_again(judge, player, api):
    url = f"/api/v1/characters/{make_character(judge, 'Shade', kind='npc').pk}/"
    change = reverse("api-member", args=[judge.campaign.pk, member(player)])
    for role, status in (("judge", 200), ("player", 404)):
        assert api(judge).patch(change, {"role": role}).json()["role"] == role
        assert api(player).get(url).status_code == status


def test_handing_over_swaps_the_roles_in_one_entry_that_cannot_be_undone(judge, player):
    hand_over(seat=judge, member_id=member(player))
    assert roles(judge) == {"judge": "player", "player": "judge"}
    (story,) = stories(player, entries_for(player))
    assert [line.text for line in story.lines] == [
        "player is now a Judge.",
        "judge is now a player.",
    ]
    with pytest.raises(Refusal, match="cannot be undone"):
        undo(seat=player, entry_id=story.id)


def test_the_only_judge_cannot_go(judge, player):
    for attempt in (
        lambda: leave(seat=judge),
        lambda: set_role(seat=judge, member_id=member(judge), role=Role.PLAYER),
        lambda: remove_member(seat=judge, member_id=member(judge)),
        lambda: hand_over(seat=judge, member_id=member(judge)),
    ):
        with pytest.raises(Refusal):
            attempt()
    assert roles(judge) == {"judge": "judge", "player": "player"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["leave", "remove", "demote"])
def test_judges_who_all_act_at_once_leave_a_judge(judge, way):
    judges = [judge, *(make_seat(campaign=judge.campaign, role=Role.JUDGE) for _ in range(3))]
    ids = [member(seat) for seat in judges]

    def act(number):
        seat, neighbor = judges[number], ids[number - 1]
        with suppress(Refusal, Http404):
            if way == "leave":
                leave(seat=seat)
            elif way == "remove":
                remove_member(seat=seat, member_id=neighbor)
            else:
                set_role(seat=seat, member_id=neighbor, role=Role.PLAYER)

    at_once(act, range(len(judges)))
    assert list(roles(judge).values()).count("judge") in (1, 2)


def test_a_removed_player_keeps_a_copy_without_the_judges_notes(judge, player, web):
    hero = CharacterFactory(seat=player, name="Rivet", karma=77, story={"private_notes": "Mine"})
    hero.dossier.judge_notes = "A traitor"
    hero.dossier.save()
    remove_member(seat=judge, member_id=member(player))

    copy = kept_by(player).get()
    assert (copy.name, copy.karma.balance, copy.build) == ("Rivet", 77, hero.build)
    assert (copy.dossier.private_notes, copy.dossier.judge_notes) == ("Mine", "")
    left = Character.objects.get(pk=hero.pk)
    assert (left.owner, left.here_tonight, left.dossier.private_notes) == (None, False, "")
    assert web(player).get(copy.get_absolute_url()).status_code == 200
    assert web(player).get(hero.get_absolute_url()).status_code == 404


def test_the_link_that_a_removed_player_came_by_no_longer_works(judge, player):
    code = create_invitation(seat=judge).code
    remove_member(seat=judge, member_id=member(player))
    with pytest.raises(Http404):
        accept_invitation(user=player.user, code=code)


def test_leaving_ends_loans_both_ways_and_copies_archived_heroes_too(judge, player):
    friend = make_seat(campaign=judge.campaign, user__username="friend")
    lent, borrowed = make_character(player, "Lent"), make_character(friend, "Borrowed")
    ownership.hand_over(seat=player, character_id=lent.pk, player="friend", lend=True)
    ownership.hand_over(seat=friend, character_id=borrowed.pk, player="player", lend=True)
    set_archived(seat=player, character_id=make_character(player, "Old").pk, archived=True)
    leave(seat=player)

    assert dict(kept_by(player).values_list("name", "archived")) == {"Lent": False, "Old": True}
    assert set(judge.campaign.characters.values_list("name", "owner", "lender")) == {
        ("Lent", None, None),
        ("Old", None, None),
        ("Borrowed", friend.user.pk, None),
    }


def test_nobody_leaves_the_place_where_their_own_heroes_are_kept(player):
    with pytest.raises(Refusal):
        leave(seat=personal_seat(user=player.user))


def test_a_stream_ends_when_its_member_goes_or_changes_role(judge, player):
    friend = make_seat(campaign=judge.campaign)
    gone, promoted, staying, guest = (
        Subscription(judge.campaign.pk, seat_is_judge, 0, user_id)
        for seat_is_judge, user_id in (
            (False, player.user.pk),
            (False, friend.user.pk),
            (True, judge.user.pk),
            (False, None),
        )
    )
    leave(seat=player)
    set_role(seat=judge, member_id=member(friend), role=Role.JUDGE)
    assert _unseated([gone, promoted, staying, guest]) == {gone, promoted}
