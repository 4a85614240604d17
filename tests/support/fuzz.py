"""Fuzz one parser with atheris, which `make test` does not install: python tests/support/fuzz.py NAME SECONDS FOLDER

Coverage guides only the Python that cuts a file into records. The SQL behind it gets the same inputs, many at once.
After a crash, FOLDER/batch holds the files that caused it.
"""

import gzip
import json
import sys
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["jobmart_loaders"]):
    from jobmart_loaders import FORMATS, KINDS, LoadError, LoadOptions, Source
    from jobmart_loaders.landing.resuming import read, read_opening
    from jobmart_loaders.raw.ledger import Ledger, Load
    from jobmart_loaders.site_files import header_of, read_site_file
    from jobmart_loaders.text.files import blamed_on

from damage import small_logs
from hpcpack_samples import CMDLET, rest, rest_xml, view
from htcondor_samples import ad, recorded
from jobmart.demo.site import write_site_files
from log_lines import SAMPLES, text
from raw_schema import Raw
from yarn_samples import app, app_id, reply

BATCH = 500
SEED_BYTES = 4000


def seeds(folder):
    write_site_files(folder)
    yield from (path.read_bytes()[:600] for path in sorted(folder.glob("*.csv")))
    yield from (text(",".join(kind.columns), *kind.examples).encode() for kind in KINDS.values())
    for content in (*small_logs(folder).values(), (SAMPLES / "sge/reporting").read_bytes()):
        yield content[: content.rfind(b"\n", 0, SEED_BYTES) + 1]
    job = json.loads(gzip.decompress((SAMPLES / "slurm/sacct-22.05.json.gz").read_bytes()))["jobs"][0]
    documents = [json.dumps({"jobs": [job]}), rest(CMDLET), rest_xml(CMDLET), json.dumps([CMDLET]), text(view())]
    documents += [reply(app(), app(2)), f"<apps><app><id>{app_id(1)}</id><state>FINISHED</state></app></apps>"]
    documents += [f"Application Report : \n\tApplication-Id : {app_id(1)}\n\tState : FINISHED\n\tDiagnostics : x\n"]
    as_json = recorded("history.jsonl").decode().splitlines()[0]
    documents += [text(ad(), ad(2)), text(ad(end=""), ad(2, end="")), text(as_json), f"[{as_json}]"]
    yield from (each.encode() for each in documents)


def main(name, seconds, folder):
    for part in ("batch", "corpus", "seeds"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    raw, waiting = Raw(folder / "batch"), []
    empty_ledger = Ledger(raw.connection)

    def cut_into_records(content):
        source, options = Source.file(raw.write(content, "input")), LoadOptions()
        with suppress(LoadError), blamed_on(source):
            if (header := header_of(source)) and not header.missing:
                read_site_file(source, header, "Europe/Paris", None)
                return "site"
            opening = read_opening(source, options)
            with read(source, opening, Load(1, "", None, None, None, None, None), empty_ledger) as reading:
                list(reading.batches)
            return opening.format and opening.format.name
        return None

    def one_input(content):
        nonlocal raw
        if cut_into_records(content) == name != "site":
            waiting.append(content)
        if len(waiting) == BATCH:
            # Landing a file costs more than a hundred inputs do, so those that start alike are joined.
            raw = Raw(raw.folder)
            groups = groupby(sorted(waiting), lambda each: each[:2])
            files = [raw.write(b"\n".join(group), start.hex()) for start, group in groups]
            assert len(raw.land(*files)) == len(files)
            waiting.clear()

    for number, content in enumerate(seeds(folder / "seeds")):
        if cut_into_records(content) == name:
            (folder / "corpus" / f"seed-{number}").write_bytes(content)
    flags = [f"-max_total_time={seconds}", "-max_len=16000", "-timeout=30", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], *flags, str(folder / "corpus")], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in (*FORMATS, "site"):
        sys.exit(f"{__doc__}\nNAME is site or one of {', '.join(FORMATS)}.")
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
