"""The command line. Each command imports what it needs, so that `--help` is immediate."""

import errno
import io
import os
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    # Our matrix products are small, and idle BLAS threads would spin on the window's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # started without a console
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    from svmdesk.cli.arguments import parse

    options = parse(sys.argv[1:] if arguments is None else list(arguments))

    from svmdesk.cli.commands import COMMANDS
    from svmdesk.cli.loading import Refusal
    from svmdesk.document.feature_map import MapError

    try:
        status = COMMANDS[options.command](options)
        sys.stdout.flush()
    except (Refusal, MapError) as refusal:
        print(f"svmdesk: {refusal}", file=sys.stderr)
        return 2
    except OSError as error:
        # `| head` has seen enough. Windows reports that as EINVAL, with no file's name.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status
