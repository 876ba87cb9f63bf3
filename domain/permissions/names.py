"""What names alone tell: version control's folders, AI clients' configuration, and secrets. All in lower case."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath

from domain.clients.ownership import is_record

PER_FOLDER_VERSION_CONTROL_NAMES = frozenset({"cvs", ".svn", "_svn"})
"""CVS, and Subversion before 1.7, keep one in every folder of a checkout."""
VERSION_CONTROL_NAMES = PER_FOLDER_VERSION_CONTROL_NAMES | {
    *(".git", ".hg", ".bzr", ".jj", ".sl", ".pijul", "_darcs", "_mtn", ".repo"),
    *("$tf", "$tf1", ".tf", ".plastic", ".fslckout", "_fossil_", ".sbas", "mssccprj.scc", "vssver.scc", "vssver2.scc"),
}
CLIENT_NAMES = frozenset(
    {
        *(".agents", ".claude", ".codex", ".cursor", ".gemini", ".hermes", ".lmstudio", ".openclaw"),
        *(".codeium", ".continue", ".copilot", ".junie", ".kiro", ".qwen", ".roo", ".windsurf"),
        *(".claude.json", ".mcp.json", "mcp.json", "mcp_config.json", "mcp-config.json", "mcp_settings.json"),
        *("claude_desktop_config.json", "cline_mcp_settings.json", "opencode.json", "opencode.jsonc"),
        ".aider.conf.yml",
    }
)
SECRET_FOLDER_NAMES = frozenset({".ssh", ".gnupg", ".aws", ".azure", ".kube", ".secrets"})
DAI_FOLDER_NAME = ".dai"
GUARDED_NAMES = VERSION_CONTROL_NAMES | CLIENT_NAMES | SECRET_FOLDER_NAMES | {DAI_FOLDER_NAME}
"""A folder of such a name changes what holds for all that lies below it."""

_SECRET_SUFFIXES = """
    env key pem pfx p12 p8 pkcs12 pk8 jks jceks bks keystore keychain keychain-db snk pvk ppk kdb kdbx keytab ovpn
    secret secrets tfvars tfstate publishsettings
"""
_SECRET_FILES = """
    .envrc .netrc _netrc .npmrc .pypirc .git-credentials .htpasswd .htdigest .pgpass pgpass.conf .my.cnf .mylogin.cnf
    .p4tickets .p4config .cvspass .dockercfg .s3cfg .boto .vault-token secring.gpg credentials security.fdb
    security2.fdb security3.fdb security4.fdb security5.fdb sysdba.password
"""
_SECRET = re.compile(
    rf"""(?:
        .*\.(?:{"|".join(_SECRET_SUFFIXES.split())})
        | {"|".join(map(re.escape, _SECRET_FILES.split()))}
        | \.env[._ -].*
        | .*\.env\.(?:local|dev|development|test|stage|staging|prod|production)
        | id_(?:rsa|dsa|ecdsa|ed25519)(?:[._ -].*)?
        | .*[_-](?:rsa|dsa|ecdsa|ed25519)
        | (?:.*[._-])?(?:priv(?:ate)?|secret)(?:[._-]?key)?\.(?:asc|gpg|pgp|der)
        | (?:.*[._-])?priv(?:ate)?[._-]?key
        | (?:.*[._-])?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|xml|txt|cfg|conf|properties)
        | (?:client_secret|service[_-]account).*\.json
    )""",
    re.VERBOSE | re.DOTALL,
)
_TEMPLATE = re.compile(r"(?:^|[._-])(?:example|sample|template|dist)(?:\.env)?$|\.pub$")
_BACKUP_ENDING = re.compile(r"(?:\.(?:bak|backup|old|orig|save|txt|\d{1,9}|~\d{1,9}~)|~)$")
_MOST_BACKUP_ENDINGS = 3
_REMEMBERED_NAMES = 20_000
_PLAIN_SUFFIXES = (".pas", ".pp", ".inc", ".dpr", ".dpk", ".lpr", ".dfm", ".fmx", ".lfm")


def is_secret_name(name: str) -> bool:
    """Whether a file of this name usually holds a password or a private key.

    So does a backup of one. A template such as `.env.example`, a public key and a Pascal source do not.
    """
    if name.endswith(_PLAIN_SUFFIXES):
        return False
    originals = _with_originals(name)
    if any(_TEMPLATE.search(original) for original in originals):
        return False
    return any(_SECRET.fullmatch(original) for original in originals)


def is_client_name(name: str) -> bool:
    """Whether a file of this name is an AI client's configuration, a backup of one, or DAI's record of one."""
    return not CLIENT_NAMES.isdisjoint(_with_originals(name)) or is_record(PurePath(name))


def special_names(names: Sequence[str]) -> set[str]:
    """Returns those names, in their own letter case, that set a file apart from its neighbours."""
    return {name for name in names if not name.endswith(_PLAIN_SUFFIXES) and _is_special(name.lower())}


@lru_cache(maxsize=_REMEMBERED_NAMES)
def _is_special(name: str) -> bool:
    return name in GUARDED_NAMES or is_secret_name(name) or is_client_name(name)


def _with_originals(name: str) -> list[str]:
    """Returns the name, and the names that it may be a backup of: `a.key.bak` gives `a.key` too."""
    names = [name]
    while len(names) <= _MOST_BACKUP_ENDINGS and (ending := _BACKUP_ENDING.search(names[-1])):
        names.append(names[-1][: ending.start()])
    return names
