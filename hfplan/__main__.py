"""The `hfplan` program's entry."""

import gc


def main() -> None:
    # Start-up makes many objects and frees few, so collecting often is a tenth of its time.
    gc.set_threshold(100_000)
    from hfplan.cli import main as cli

    cli.main()


if __name__ == "__main__":
    main()
