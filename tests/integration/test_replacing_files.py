"""A write changes a file's content and nothing else about it, and a failed one loses nothing."""

import os
import sys

import pytest

from adapters.disk.leftovers import backup_for
from adapters.disk.local import LocalDisk
from domain.errors import DaiError


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "files" / "Größe.pas"
    file.parent.mkdir()
    file.write_bytes(b"the old text")
    return file


def write(file):
    LocalDisk().replace(file, b"the old text", b"new")


def folder_of(file):
    return {path.name: path.read_bytes() for path in file.parent.iterdir()}


if sys.platform == "win32":
    from adapters.disk import on_windows

    def test_windows_replaces_the_file_and_leaves_no_other(file, monkeypatch):
        errors, replace_file = [], on_windows._replace_file

        def watched(*paths):
            errors.append(replace_file(*paths))
            return errors[-1]

        monkeypatch.setattr(on_windows, "_replace_file", watched)
        write(file)
        assert (errors, folder_of(file)) == ([0], {file.name: b"new"})

    def test_an_alternate_stream_and_the_creation_time_stay(file):
        stream = file.with_name(f"{file.name}:Zone.Identifier")
        stream.write_bytes(b"ZoneId=3")
        if stream.name in os.listdir(file.parent):
            pytest.skip("Wine does not store this attribute")
        created = file.stat().st_ctime_ns
        write(file)
        assert (stream.read_bytes(), file.stat().st_ctime_ns) == (b"ZoneId=3", created)

    @pytest.mark.parametrize("error", [5, 112, 1175, 1176, 1177])
    def test_each_documented_failure_leaves_the_old_file(file, monkeypatch, error):
        def fail(path, replacement, backup):
            if error == 1177:
                path.rename(backup)
            return error

        monkeypatch.setattr(on_windows, "_replace_file", fail)
        with pytest.raises(DaiError, match="io_error"):
            write(file)
        assert folder_of(file) == {file.name: b"the old text"}

    def test_a_drive_without_replace_file_is_still_written(file, monkeypatch):
        monkeypatch.setattr(on_windows, "_replace_file", lambda *paths: 1)
        write(file)
        assert folder_of(file) == {file.name: b"new"}

    def test_a_file_that_a_kill_left_moved_aside_is_put_back(file):
        file.rename(backup_for(file))
        LocalDisk().sweep(file)
        assert folder_of(file) == {file.name: b"the old text"}

    def test_a_file_that_another_program_holds_is_left_whole(file):
        with file.open("rb"), pytest.raises(DaiError, match="another program"):
            write(file)
        assert folder_of(file) == {file.name: b"the old text"}

else:

    @pytest.fixture
    def foreign(file):
        if os.geteuid() != 0:
            pytest.skip("only root can give a file away")
        os.chown(file, 4711, 4712)
        file.chmod(0o664)
        return file

    def refuse(*arguments, **options):
        raise PermissionError

    def owner_and_mode(file):
        status = file.stat()
        return status.st_uid, status.st_gid, status.st_mode & 0o777

    @pytest.mark.parametrize("may_give_away", [True, False])
    def test_owner_group_and_mode_stay(foreign, monkeypatch, may_give_away):
        if not may_give_away:
            monkeypatch.setattr(os, "chown", refuse)
        inode = foreign.stat().st_ino
        write(foreign)
        assert (owner_and_mode(foreign), folder_of(foreign)) == ((4711, 4712, 0o664), {foreign.name: b"new"})
        assert (foreign.stat().st_ino != inode) == may_give_away

    def test_a_write_in_place_that_fails_puts_the_old_text_back(foreign, monkeypatch):
        def fail_on_the_new_text(descriptor):
            if foreign.read_bytes() == b"new":
                raise OSError("The disk is full.")

        monkeypatch.setattr(os, "chown", refuse)
        monkeypatch.setattr(os, "fsync", fail_on_the_new_text)
        with pytest.raises(DaiError, match="io_error"):
            write(foreign)
        assert folder_of(foreign) == {foreign.name: b"the old text"}

    @pytest.mark.parametrize("may_copy", [True, False])
    def test_extended_attributes_stay(file, monkeypatch, may_copy):
        try:
            os.setxattr(file, "user.origin", b"mail")
        except (AttributeError, OSError):
            pytest.skip("this file system has no extended attributes")
        if not may_copy:
            monkeypatch.setattr(os, "setxattr", refuse)
        write(file)
        assert (os.getxattr(file, "user.origin"), folder_of(file)) == (b"mail", {file.name: b"new"})
