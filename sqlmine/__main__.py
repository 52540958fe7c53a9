from sqlmine.cli.launcher import main

main()
