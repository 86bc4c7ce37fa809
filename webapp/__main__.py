from webapp._cli import main

main()
