from fairdistill.cli import main

main()
