import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a stray file could stand in for a library.
    if not sys.flags.safe_path:
        del sys.path[0]

    from kuhhandel_client.cli import main

    sys.exit(main())
