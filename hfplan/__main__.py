from hfplan.cli.main import main

main()
