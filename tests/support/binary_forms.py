"""Binary forms as Delphi 5 wrote them, with ANSI strings."""


def ansi_form(caption, name=b"MainForm", class_name=b"TMainForm"):
    """A form with only a caption, which is given as bytes."""
    parts = (class_name, name, b"Caption")
    return (
        b"TPF0" + b"".join(bytes([len(part)]) + part for part in parts) + bytes([6, len(caption)]) + caption + b"\0\0"
    )
