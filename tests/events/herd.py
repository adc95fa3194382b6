"""A herd over three months, small enough to work by hand. Tag 7 passes to a heifer in March."""

from core import Farm
from core.mastitis.entries import herd_entries
from tests.files import read

TESTS = """\
cow,test_date,calving_date,parity,milk (kg),scc
1,2024-01-10,2023-10-01,2,30,50
1,2024-02-10,2023-10-01,2,30,800
1,2024-03-10,2023-10-01,2,30,60
2,2024-01-10,2023-09-01,3,20,400
2,2024-02-10,2023-09-01,3,20,500
2,2024-03-10,2023-09-01,3,20,600
3,2024-01-10,2023-04-01,4,10,90
3,2024-02-10,2023-04-01,4,10,300
4,2024-01-10,2023-11-01,2,30,40
4,2024-02-10,2023-11-01,2,30,350
5,2024-01-10,2023-12-01,2,40,30
5,2024-02-10,2023-12-01,2,40,30
5,2024-03-10,2023-12-01,2,40,2000
6,2024-02-10,2024-01-20,2,30,20
6,2024-03-10,2024-01-20,2,30,20
7,2024-01-10,2023-06-01,5,15,900
7,2024-02-10,2023-06-01,5,15,900
7,2024-03-10,2024-02-28,1,20,250
12,2024-01-10,2023-11-01,1,25,20
12,2024-02-10,2023-11-01,1,25,20
12,2024-03-10,2023-11-01,1,25,20
121,2024-01-10,2023-11-01,1,25,20
121,2024-02-10,2023-11-01,1,25,20
121,2024-03-10,2023-11-01,1,25,220
"""
NOBODY = Farm().keep_out()
HEADER = "cow,date,event,quarter,grade,result,product,milk_ok_date\n"
EVENTS = f"""{HEADER}\
1,2024-02-11,clinical,LF,2,,,
1,2024-02-12,treatment,LF,,,Tubes,2024-02-19
1,2024-02-16,clinical,LF,1,,,
1,2024-02-26,clinical,RF,1,,,
2,2024-02-12,treatment,,,,Tubes,2024-02-20
3,2024-02-20,dry_off,,,,,
6,2024-01-25,clinical,RH,1,,,
7,2024-02-12,culture,LH,,Staph. aureus,,
7,2024-02-15,sold,,,,,
7,2024-03-01,paddle,,,negative,,
"""


def log(lines):
    return read(HEADER + "\n".join(lines)).events


def farm(*more, tests=TESTS, events=EVENTS):
    records = read(tests, events + "\n".join(more))
    return Farm(records.table, events=records.events)


def entries_of(found):
    return herd_entries(found.diary, found.keep_out())


def steps(review):
    return review.work.dropna(subset="step").set_index("cow")["step"].to_dict()
