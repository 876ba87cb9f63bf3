"""Which paths hold secrets or belong to version control, and how questions about them read."""

from pathlib import PurePosixPath, PureWindowsPath

import pytest

from domain.permissions.boundary import Boundary
from domain.permissions.levels import Answer, Group, Level, Need, Question
from domain.projects.model import Project, Workspace

SECRETS = """
    .env .ENV .env.local .env.production .env-prod .env.bak .envrc prod.env Prod.Env app.env.local deploy/.env.txt
    sign.key SIGN.KEY a.pem a.pfx a.p12 a.p8 a.jks a.keystore a.snk a.pvk a.ppk a.kdbx sign.key.bak a.pem~ a.key.old.bak
    __history/.env.~12~ id_rsa ID_RSA id_ed25519 id_rsa_work id_rsa.old .netrc _netrc .npmrc .pypirc .git-credentials
    .htpasswd .pgpass secrets.json App.Secrets.ini credentials.json client_secret_1.json .ssh/work .aws/config
    server.key.1 .env.20240101 privkey.asc Private-Key.der my.secret.gpg deploy_rsa github-ed25519 private_key
    example.key sample/.env .env.example.local
    .mcp.json .MCP.json .mcp.json.bak .vscode/mcp.json .claude/settings.local.json .Cursor/mcp.json .codex/config.toml
    .claude/worktrees/topic/.env .claude/worktrees/topic/.claude/settings.json
"""
ORDINARY = """
    .env.example .env.sample .env.template .env.dist .ENV.EXAMPLE example.env .env.local.example id_rsa.pub a.crt
    Secrets.pas Credentials.pas App.Key.pas App.Env.PAS .env.inc id_rsa.pas Keys.dfm monkey environment.txt key.txt
    deploy_rsa.pub public.asc setup.exe.asc private.txt libssl.so.1 Test_RSA.pas
    App.ini .gitignore .gitattributes .github/ci.yml .vscode/tasks.json .env/pyvenv.cfg Cvs.pas my.git.txt
    .claude/worktrees/topic/README.md .claude/worktrees/topic/Main.pas
"""
VERSION_CONTROL = """
    .git .git/config .GIT/config lib/.git lib/.Git/hooks/a.pas .svn/wc.db _svn/entries .hg/hgrc .bzr/branch.conf
    CVS/Root src/cvs/Root .jj/repo/config.toml $tf/a.gz $TF/0/a.pas _darcs/prefs/repos _FOSSIL_ .fslckout
"""
FOLDERS = ["work/app", "CVS/app", ".git/trees/app", ".claude/worktrees/app", "_svn/app", "work/CVS"]


@pytest.fixture(params=[root / folder for root in (PurePosixPath("/"), PureWindowsPath("C:/")) for folder in FOLDERS])
def folder(request):
    return request.param


def boundary_of(folder, **facts):
    project = Project(folder / "App.dproj", **facts)
    return Boundary(Workspace((project,), project))


def test_secrets_have_a_need_of_their_own_wherever_the_project_lies(folder):
    reader_of = boundary_of(folder).reader_of
    assert [name for name in SECRETS.split() if reader_of(folder / name).secret != folder / name] == []


def test_ordinary_files_take_the_projects_permission_wherever_it_lies(folder):
    boundary, plain = boundary_of(folder), Need(Group.PROJECT_READ, folder / "App.dproj")
    assert [name for name in ORDINARY.split() if boundary.reader_of(folder / name) != plain] == []
    assert boundary.need_to_write(folder / "Main.pas").group is Group.PROJECT_WRITE


def test_version_control_is_unreadable_even_as_a_member_or_search_path(folder):
    paths = [folder / name for name in VERSION_CONTROL.split()]
    boundary = boundary_of(folder, members=tuple(paths), search_paths=tuple(path.parent for path in paths))
    assert [path for path in paths if boundary.reader_of(path)] == []


def test_a_member_beside_a_project_below_a_guarded_name_is_readable(folder):
    member = folder.parent / "lib" / "Util.pas"
    assert boundary_of(folder, members=(member,)).reader_of(member).outside_folder == member.parent


@pytest.mark.parametrize("name", [".git", ".svn"])
def test_opening_version_controls_folder_opens_nothing(name):
    folder = Project(PurePosixPath("/work", name), is_folder=True)
    assert Boundary(Workspace((folder,), folder)).reader_of(folder.file / "config") is None


def test_a_question_about_a_large_group_stays_short():
    projects = [PurePosixPath(f"/work/P{number}.dproj") for number in range(200)]
    needs = [Need(group, project) for project in projects for group in (Group.PROJECT_READ, Group.COMPILE)]
    text = Question("group_compile", tuple(needs), "client").worded()
    assert text.count("/work/P4.dproj and 195 more projects") == 2
    assert len(text) < 400


@pytest.mark.parametrize(
    ("given", "taken"),
    [(Level.ALWAYS, Level.ONCE), (Level.SESSION, Level.ONCE), (Level.ONCE, Level.ONCE), (Level.NEVER, Level.DENY)],
)
def test_no_answer_about_a_secret_outlasts_its_call(given, taken):
    need = Need(Group.PROJECT_READ, PurePosixPath("/work/App.dproj"), secret=PurePosixPath("/work/.env"))
    assert Question("file_read", (need,), "client").fitted(Answer(given, globally=True)) == Answer(taken)
