"""Every step's rules, and running the game on to its next question."""

from ufr_desktop.de18.state import De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps import crisis, rounds
from ufr_desktop.de18.steps.mergers import acquisition, combining, dealing, merger, takeover
from ufr_desktop.de18.steps.opening import draft, private_auction
from ufr_desktop.de18.steps.operating import buy_trains, dividend, interest, run, station, track
from ufr_desktop.de18.steps.step_rules import StepRules
from ufr_desktop.de18.steps.stock import founding, stock_turn

_HOME, _LIFT, _CRISIS, _DISCARD = founding.Home(), combining.Lift(), crisis.Crisis(), combining.DiscardTrain()

STEP_RULES: dict[Step, StepRules] = {
    step_rules.step: step_rules
    for step_rules in (
        *(rounds.NextRound(), draft.Draft(), private_auction.ChoosePrivate(), private_auction.PrivateBid()),
        *(stock_turn.StockTurn(), founding.CompanyBid(), founding.Size(), founding.PayWithPrivates()),
        *(
            stock_turn.Founded(),
            rounds.NextOperator(),
            track.LayTrack(),
            track.Restation(),
            station.Station(),
        ),
        *(run.RunTrains(), dividend.PayDividend(), buy_trains.BuyTrains(), buy_trains.TrainConsent()),
        *(interest.Interest(), interest.Loans(), interest.TrainCheck()),
        *(merger.NextMerger(), merger.Merger(), merger.MergerConsent()),
        *(dealing.Dealing(), dealing.MergerLoans()),
        *(acquisition.NextSale(), acquisition.OfferForSale(), acquisition.SaleBid()),
        *(takeover.ChooseBuyer(), takeover.BuyerLoans(), takeover.BuyerRepays()),
        *(_HOME, _LIFT, _CRISIS, _DISCARD),
    )
}


def _outstanding(state: De18State) -> Question | None:
    """What comes before the round's own question (DE-26, DE-63, DE-67, DE-83)."""
    if state.round.kind == "SR":
        return _HOME.outstanding(state)
    if state.round.kind in ("MR", "AR") and (lift := _LIFT.outstanding(state)):
        return lift
    return _CRISIS.outstanding(state) or (None if state.step is Step.LOANS else _DISCARD.outstanding(state))


def run_to_question(builder: De18StateBuilder) -> None:
    """Do all that happens unasked, and put the next question into the state."""
    question = None
    while question is None and not builder.state.ending:
        step_rules = STEP_RULES[builder.state.step]
        question = _outstanding(builder.state) if step_rules.waits else None
        if question is None and (own := step_rules.advance(builder)):
            question = _outstanding(builder.state) or own
    before = builder.state.question
    handovers = builder.state.handovers
    if before and question and before.player != question.player:
        handovers += 1
    builder.set(question=question, handovers=handovers)
