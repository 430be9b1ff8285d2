from tests.system.box import DATABASE, FIRST_RECORD, SETTINGS

NEW_VERSION = b'__version__ = "99.0"\n'
MIGRATES_AND_CRASHES = f"""

def run(args):
    import sqlite3

    for path in ("{DATABASE}", "{DATABASE}.backup"):
        sqlite3.connect(path).executescript("PRAGMA user_version = 99")
    raise SystemExit("migrated, then crashed")
""".encode()


def test_an_upgrade_keeps_the_settings_and_the_records(box):
    # With no options and no remote play, this is also the plainest way through the installer.
    box.edit_settings({'port = "auto"': 'port = ""', "enabled = true": "enabled = false"})
    settings = box.run(f"cat {SETTINGS}")
    box.run("cat >>genius/genius/__init__.py", "owner", NEW_VERSION)
    done = box.install()
    assert done.status == 0, done
    assert box.status()["version"] == "99.0"
    assert box.run(f"cat {SETTINGS}") == settings
    assert "uart" not in box.run("cat /boot/firmware/config.txt")
    assert box.scores() == [FIRST_RECORD]
    assert box.run("ls -d /opt/genius/*-*") == box.run("readlink /opt/genius/current")


def test_a_failed_upgrade_leaves_the_old_version_running_on_its_own_database(box):
    box.edit_settings({'port = "auto"': 'port = ""'})
    files = f"ls /opt/genius; cat {SETTINGS} /etc/systemd/system/genius.service"
    version, before = box.status()["version"], box.run(files)
    box.run("cat >>genius/genius/__init__.py", "owner", NEW_VERSION)
    box.run("cat >>genius/genius/cli/run.py", "owner", MIGRATES_AND_CRASHES)
    box.run("echo '# new' >>genius/systemd/genius.service", "owner")
    done = box.install("--serial")
    assert done.status and "migrated, then crashed" in done.err and "old version" in done.err
    assert box.status()["version"] == version
    assert box.run(files) == before
    assert box.scores() == [FIRST_RECORD]
    box.await_health("records", "backup")


def test_an_upgrade_with_broken_settings_never_stops_the_box(box):
    daemon = box.service("MainPID")
    box.edit_settings({"[sound]": "[sound"})
    done = box.install()
    assert done.status and SETTINGS in done.err and "Traceback" not in done.err
    assert box.service("MainPID") == daemon
