"""Collects the code pages that the owner has set, for good and for this run."""

from application.ports.settings import Machine, RunOptions, Settings
from domain.text.code_pages import PageSettings


def page_settings(settings: Settings, options: RunOptions, machine: Machine) -> PageSettings:
    return PageSettings(machine.code_page, options.code_page or settings.code_page, settings.project_code_pages)
