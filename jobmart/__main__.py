from jobmart.cli import main

main(prog_name="jobmart")
