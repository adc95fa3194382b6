"""Whatever is done to a farm, in any order, its list is that of a plain oracle."""

from dataclasses import dataclass, field
from itertools import count

import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from core.events.rows import no_events
from core.farm.store import FarmStore
from core.farm.undoing import WhoseEventsError
from core.records.choices import Choices
from core.records.opening import Answers
from core.records.sheets.containers import File

TODAY, NEVER = pd.Timestamp("2024-03-20"), 999
COWS, PAST = st.sampled_from(["1", "2", "10"]), st.integers(-8, 0)
LABS, ANY = st.sampled_from(["Hill", "Dale"]), st.integers(0, 99)
OK_DAYS = st.sampled_from([0, 1, 5, NEVER])


@dataclass
class Fact:
    """Days are counted from today."""

    herd: str
    cow: str
    day: int
    kind: str
    typed: list = field(default_factory=list)
    """Her own versions, the latest last: the milk days that stand, and those that she overruled."""
    in_files: dict = field(default_factory=dict)
    """By upload, its milk day."""

    def ok_days(self):
        own, overruled = self.typed[-1] if self.typed else (set(), set())
        days = own | set(self.in_files.values()) - overruled
        return days - {NEVER} or days


def oracle(facts):
    """By herd and tag, the day from which her milk is OK."""
    facts, listed = [fact for fact in facts if fact.ok_days()], {}
    for fact in facts:
        hers = [other for other in facts if (other.herd, other.cow) == (fact.herd, fact.cow)]
        bought = max((f.day for f in hers if f.kind == "bought"), default=-NEVER)
        seen = max((f.day for f in hers if f.kind != "sold"), default=-NEVER)
        sold = any(
            fact.day <= sale.day and fact.day < bought if bought >= sale.day else seen <= sale.day
            for sale in hers
            if sale.kind == "sold"
        )
        ok = {"treatment": max(fact.ok_days()), "calved": fact.day + 4}.get(fact.kind, 0)
        if ok > 0 and not sold:
            listed[fact.herd, fact.cow] = max(ok, listed.get((fact.herd, fact.cow), 0))
    return listed


def date(day):
    return "" if day == NEVER else f"{TODAY + pd.Timedelta(days=day):%Y-%m-%d}"


def picture(farm):
    tables = farm.tests, farm.events, farm.ledger.rows
    settings = [farm.settings_of(herd) for herd in farm.all_herds]
    return [table.to_csv() for table in tables], farm.roster, farm.imports, settings


class FarmMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.store, self.facts, self.serial = FarmStore(), {}, count()
        self.labs = {}
        """By upload, the herd's name in its file and the herd that it went to."""

    def pick(self, things, number):
        return list(things)[number % len(things)]

    def herd(self, number):
        return self.pick(self.store.farm().roster, number)

    def add(self, lab, text):
        known = dict(self.labs.values())
        file = File("a.csv", (text + "\n" * next(self.serial)).encode())
        answers = Answers(for_all=Choices(new_herds=lab not in known))
        added = self.store.add([file], answers).saved
        herd = self.store.farm().herd_called(added.changes[0].herd).id
        assert known.get(lab, herd) == herd
        self.labs[added.number] = lab, herd
        return added.number, herd

    def add_dose(self, lab, cow, day, product, ok):
        row = f"{lab},{cow},{date(day)},lame,{product},{date(ok)}"
        return self.add(lab, f"herd,cow,date,event,product,milk_ok_date\n{row}")

    @initialize()
    def start(self):
        self.add_tests("Hill", 1)

    @rule(lab=LABS, month=st.integers(1, 2))
    def add_tests(self, lab, month):
        rows = (f"{lab},{cow},2024-0{month}-10,2023-12-01,60,50" for cow in (1, 2))
        self.add(lab, "\n".join(["herd,cow,test_date,calving_date,milk (lb),scc", *rows]))

    @rule(lab=LABS, cow=COWS, day=PAST, ok=OK_DAYS)
    def import_dose(self, lab, cow, day, ok):
        product = f"P{next(self.serial)}"
        upload, herd = self.add_dose(lab, cow, day, product, ok)
        self.facts[product] = Fact(herd, cow, day, "treatment", in_files={upload: ok})

    @rule(which=ANY, longer=st.booleans())
    def import_again(self, which, longer):
        if imported := [name for name, fact in self.facts.items() if fact.in_files]:
            fact = self.facts[product := self.pick(imported, which)]
            upload, ok = max(fact.in_files.items())
            ok = 9 if longer else ok
            again, _ = self.add_dose(self.labs[upload][0], fact.cow, fact.day, product, ok)
            fact.in_files[again] = ok

    @precondition(lambda self: self.store.farm().roster)
    @rule(which=ANY, cow=COWS, day=PAST, ok=OK_DAYS, twice=st.booleans())
    def type_dose(self, which, cow, day, ok, twice):
        herd, product = self.herd(which), f"P{next(self.serial)}"
        dose = {"event": "treatment", "product": product, "milk_ok_date": date(ok) or None}
        for _ in range(1 + twice):
            events = pd.DataFrame([{"herd": herd.name, "cow": cow, "date": date(day), **dose}])
            self.store.record(events, form=product)
        self.facts[product] = Fact(herd.id, cow, day, "treatment", [({ok}, set())])

    @precondition(lambda self: self.store.farm().roster)
    @rule(which=ANY, cow=COWS, day=PAST, kind=st.sampled_from(["calved", "sold", "bought"]))
    def calve_sell_or_reuse_a_tag(self, which, cow, day, kind):
        herd = self.herd(which)
        event = {"herd": herd.name, "cow": cow, "date": date(day), "event": kind}
        self.store.record(pd.DataFrame([event]))
        self.facts[next(self.serial)] = Fact(herd.id, cow, day, kind, [({0}, set())])

    @rule(which=ANY, ok=st.one_of(st.none(), OK_DAYS), take_back=st.booleans())
    def correct_or_delete(self, which, ok, take_back):
        farm = self.store.farm()
        if len(doses := farm.events[farm.events["product"] != ""]):
            old = doses.loc[[self.pick(doses.index, which)]]
            new = no_events() if ok is None else old.assign(milk_ok_date=date(ok) or None)
            self.store.record(new, farm.ledger.rows_behind(old.index)["id"].tolist())
            if take_back:
                self.store.take_back(self.store.farm().ledger.rows["id"].iloc[-1])
                return
            fact = self.facts[old["product"].item()]
            overruled = {*fact.in_files.values(), *(fact.typed[-1][1] if fact.typed else [])}
            fact.typed.append(({ok} - {None}, overruled))

    @precondition(lambda self: self.labs)
    @rule(which=ANY)
    def undo(self, which):
        upload = self.pick(self.labs, which)
        try:
            self.store.undo(upload)
        except WhoseEventsError as question:
            stay = {herd: found.options[0] for herd, found in question.orphans.items()}
            self.store.undo(upload, stay)
        del self.labs[upload]
        for fact in self.facts.values():
            fact.in_files.pop(upload, None)
        self.facts = {n: fact for n, fact in self.facts.items() if fact.in_files or fact.ok_days()}

    @rule(lab=LABS, cow=COWS)
    def add_and_undo(self, lab, cow):
        before = picture(self.store.farm())
        self.add_tests(lab, 2)
        self.add_dose(lab, cow, 0, "X", 5)
        for upload in list(self.labs)[:-3:-1]:
            self.store.undo(upload)
            del self.labs[upload]
        assert picture(self.store.farm()) == before

    @precondition(lambda self: self.store.farm().roster)
    @rule(which=ANY)
    def rename(self, which):
        self.store.rename_herd(self.herd(which).name, f"Herd {next(self.serial)}")

    @precondition(lambda self: self.store.farm().roster[1:])
    @rule(which=ANY)
    def merge(self, which):
        source, target = self.herd(which), self.herd(which + 1)
        self.store.merge_herds(source.name, target.name)
        moved = {source.id: target.id}
        self.labs = {n: (lab, moved.get(herd, herd)) for n, (lab, herd) in self.labs.items()}
        for fact in self.facts.values():
            fact.herd = moved.get(fact.herd, fact.herd)

    @rule()
    def back_up_and_restore(self):
        before, backup = picture(self.store.farm()), self.store.backup()
        self.store = FarmStore()
        self.store.restore(File("backup", backup))
        assert picture(self.store.farm()) == before

    @invariant()
    def lists_what_the_oracle_does(self):
        farm = self.store.farm()
        listed = {
            (farm.herd_called(herd).id, cow): (ok - TODAY).days if ok else NEVER
            for herd, cow, ok, *_ in farm.keep_out(today=TODAY).cows
        }
        assert listed == oracle(self.facts.values())


TestFarm = FarmMachine.TestCase
TestFarm.settings = settings(max_examples=8, stateful_step_count=20)
