from characters.advancement.models import AdvancementRequest
from characters.bodies import plain
from characters.inquiries.models import Inquiry
from characters.notices.models import Notice
from characters.resources.models import Loan
from characters.stunts.models import Stunt
from rules.growth import Raise


def karma_values(hero):
    """A stunt, an advancement request, a loan, a notice and a question for routes."""
    stunt = Stunt.objects.create(character=hero, power_id="0", power_name="Flight", name="Loop")
    request = AdvancementRequest.objects.create(
        character=hero, plan=plain(Raise("strength", 11)), text="Strength to 11", price=100
    )
    loan = Loan.objects.create(character=hero, item="Van", months=4, intensity=2, taken_at=0)
    notice = Notice.objects.create(character=hero, text="The Judge turned down a draw.")
    return {
        "stunt_id": stunt.pk,
        "request_id": request.pk,
        "loan_id": loan.pk,
        "notice_id": notice.pk,
        "inquiry_id": Inquiry.objects.create(character=hero, question="Who lies?").pk,
    }
