"""Install conda-forge's build of SeaweedFS, the S3 server of `make test-teams`, into a folder."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve

PACKAGE = "seaweedfs >=4.18,<5"


async def main(folder: str) -> None:
    records = await solve(["conda-forge"], [PACKAGE], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
