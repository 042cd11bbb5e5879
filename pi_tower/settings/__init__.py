"""The tower's one settings file."""

from pi_tower.settings.loading import SettingsError, find_settings, load_settings, with_options
from pi_tower.settings.schema import CameraSettings, HotspotSettings, PinSettings, ServerSettings, Settings

__all__ = [
    "CameraSettings",
    "HotspotSettings",
    "PinSettings",
    "ServerSettings",
    "Settings",
    "SettingsError",
    "find_settings",
    "load_settings",
    "with_options",
]
