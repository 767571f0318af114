"""Copy a manifest from input to output, with the address and tag that GitHub Actions names."""

import json
import os
import sys

manifest = json.load(sys.stdin)
if repository := os.environ.get("GITHUB_REPOSITORY"):
    address = f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{repository}"
    manifest |= {"documentation": f"{address}#readme", "issue_tracker": f"{address}/issues"}
if os.environ.get("GITHUB_REF_TYPE") == "tag":
    manifest["version"] = os.environ["GITHUB_REF_NAME"].removeprefix("v")
print(json.dumps(manifest, indent=2))
