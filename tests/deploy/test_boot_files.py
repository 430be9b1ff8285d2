import pytest

from deploy import boot_files

CONFIG = "dtparam=audio=on\n#dtparam=i2c_arm=on\n# caf\xe9\n[cm4]\notg_mode=1\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait\n"
SERIAL = '[serial]\nport = "auto"'
FILTERS = {
    "Zero 2 W": {"pi0", "pi0w", "pi02"},
    "3": {"pi3"},
    "4": {"pi4"},
    "5": {"pi5"},
}


@pytest.fixture
def boot(tmp_path):
    (tmp_path / "config.txt").write_text(CONFIG, "latin-1")
    (tmp_path / "cmdline.txt").write_text(CMDLINE)
    return tmp_path


def install(boot, settings=""):
    (boot / "genius.toml").write_text(settings)
    boot_files.main(boot, boot / "genius.toml")


def seen_by(model, boot):
    """The lines of config.txt that the firmware of a model acts on."""
    lines, applies = [], True
    for line in boot_files.read(boot / "config.txt").splitlines():
        if line.startswith("["):
            applies = line.strip("[]") in {"all", *FILTERS[model]}
        elif applies and line and not line.startswith("#"):
            lines.append(line)
    return lines


@pytest.mark.parametrize("model", FILTERS)
def test_every_model_gets_i2c_and_pwm_and_loses_analogue_audio(boot, model):
    install(boot)
    assert seen_by(model, boot) == [
        "dtparam=audio=on",
        "dtparam=i2c_arm=on",
        "dtparam=audio=off",
        "dtoverlay=pwm,pin=12,func=4",
    ]


@pytest.mark.parametrize("model", FILTERS)
def test_each_model_gets_its_own_line_for_the_uart(boot, model):
    install(boot, SERIAL)
    expected = "dtoverlay=uart0-pi5" if model == "5" else "enable_uart=1"
    assert [line for line in seen_by(model, boot) if "uart" in line] == [expected]


@pytest.mark.parametrize("console", ["serial0,115200", "ttyAMA0,9600n8", "ttyS0"])
def test_the_uart_loses_its_console_and_the_screen_keeps_its_own(boot, console):
    (boot / "cmdline.txt").write_text(f"console=tty1 console={console} rootwait")
    install(boot, SERIAL)
    assert (boot / "cmdline.txt").read_text() == "console=tty1 rootwait\n"


@pytest.mark.parametrize("settings", ["", '[serial]\nport = "/dev/ttyUSB0"'])
def test_the_console_stays_unless_the_game_needs_the_uart(boot, settings):
    install(boot, settings)
    assert (boot / "cmdline.txt").read_text() == CMDLINE
    assert "enable_uart=1" not in seen_by("4", boot)


def test_pins_that_the_box_does_not_use_for_i2c_or_pwm_are_left_free(boot):
    install(boot, 'box = "four-button"\n[sound]\npin = 18')
    assert boot_files.read(boot / "config.txt") == CONFIG


def test_a_change_is_reported_once(boot, capsys):
    install(boot, SERIAL)
    first = capsys.readouterr().out
    install(boot, SERIAL)
    assert "config.txt" in first and "cmdline.txt" in first
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("model", FILTERS)
def test_a_line_that_the_owner_adds_below_still_counts_after_an_upgrade(boot, model):
    install(boot)
    with (boot / "config.txt").open("a") as config:
        config.write("gpu_mem=16\n")
    install(boot, SERIAL)
    assert seen_by(model, boot)[-1] == "gpu_mem=16"
    assert seen_by(model, boot).count("dtparam=i2c_arm=on") == 1


def test_an_uninstall_restores_config_txt(boot):
    install(boot, SERIAL)
    boot_files.main(boot)
    assert boot_files.read(boot / "config.txt") == CONFIG


def test_an_uninstall_never_joins_two_of_the_owners_lines(boot):
    (boot / "config.txt").write_text("arm_boost=1")
    install(boot)
    with (boot / "config.txt").open("a") as config:
        config.write("gpu_mem=16\n")
    boot_files.main(boot)
    assert seen_by("4", boot) == ["arm_boost=1", "gpu_mem=16"]
