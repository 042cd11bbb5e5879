import socket
import uuid

import pytest

from pi_tower.system.notify import Notifier


@pytest.fixture
def systemd():
    name = f"pi-tower-test-{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.settimeout(5)
        yield listener, f"@{name}"


def test_systemd_hears_ready_then_a_ping_each_quarter_of_the_timeout_then_stopping(systemd):
    listener, address = systemd
    times = iter([0, *range(20)])
    notifier = Notifier({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "30000000"}, lambda: next(times))
    notifier.ready("At\nSTOPPING=1")
    for _ in range(20):
        notifier.alive()
    notifier.stopping()
    heard = [listener.recv(100) for _ in range(5)]
    assert heard == [b"READY=1\nSTATUS=At STOPPING=1", *[b"WATCHDOG=1"] * 3, b"STOPPING=1"]


def test_without_a_watchdog_there_are_no_pings(systemd):
    listener, address = systemd
    notifier = Notifier({"NOTIFY_SOCKET": address})
    notifier.alive()
    notifier.stopping()
    assert listener.recv(100) == b"STOPPING=1"


def test_outside_a_service_it_is_silent_and_a_dead_socket_is_only_logged(tmp_path, caplog):
    Notifier({}).ready("")
    assert caplog.text == ""
    Notifier({"NOTIFY_SOCKET": str(tmp_path / "gone")}).ready("")
    assert "Could not reach systemd" in caplog.text
