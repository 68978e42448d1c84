"""Every step's rules, and running the game on to its next question."""

from ufr_desktop.de18.state import Question, State, Step
from ufr_desktop.de18.steps import (
    acquisition,
    buy_trains,
    combining,
    crisis,
    dealing,
    dividend,
    draft,
    founding,
    interest,
    merger,
    private_auction,
    rounds,
    run,
    station,
    stock_turn,
    takeover,
    track,
)
from ufr_desktop.de18.steps.stage import Stage
from ufr_desktop.de18.table import Table

_HOME, _LIFT, _CRISIS, _DISCARD = founding.Home(), combining.Lift(), crisis.Crisis(), combining.DiscardTrain()

STAGES: dict[Step, Stage] = {
    stage.step: stage
    for stage in (
        *(rounds.NextRound(), draft.Draft(), private_auction.ChoosePrivate(), private_auction.PrivateBid()),
        *(stock_turn.StockTurn(), founding.CompanyBid(), founding.Size(), founding.PayWithPrivates()),
        *(stock_turn.Founded(), rounds.NextOperator(), track.Track(), track.Restation(), station.Station()),
        *(run.RunTrains(), dividend.PayDividend(), buy_trains.BuyTrains(), buy_trains.TrainConsent()),
        *(interest.Interest(), interest.Loans(), interest.TrainCheck()),
        *(merger.NextMerger(), merger.Merger(), merger.MergerConsent()),
        *(dealing.Dealing(), dealing.MergerLoans()),
        *(acquisition.NextSale(), acquisition.OfferForSale(), acquisition.SaleBid()),
        *(takeover.Buyer(), takeover.BuyerLoans(), takeover.BuyerRepays()),
        *(_HOME, _LIFT, _CRISIS, _DISCARD),
    )
}


def _outstanding(state: State) -> Question | None:
    """What comes before the round's own question (DE-26, DE-63, DE-67, DE-83)."""
    if state.round.kind == "SR":
        return _HOME.outstanding(state)
    if state.round.kind in ("MR", "AR") and (lift := _LIFT.outstanding(state)):
        return lift
    return _CRISIS.outstanding(state) or (None if state.step is Step.LOANS else _DISCARD.outstanding(state))


def run_on(table: Table) -> None:
    """Do all that happens unasked, and put the next question into the state."""
    question = None
    while question is None and not table.state.ending:
        stage = STAGES[table.state.step]
        question = _outstanding(table.state) if stage.waits else None
        if question is None and (own := stage.advance(table)):
            question = _outstanding(table.state) or own
    before = table.state.question
    handovers = table.state.handovers
    if before and question and before.player != question.player:
        handovers += 1
    table.set(question=question, handovers=handovers)
