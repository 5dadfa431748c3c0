"""Runs a program for the EV3, unchanged, on the fake ev3dev and the unchanged python-ev3dev2.

Usage: launch.py SYS_CLASS PORT PROGRAM

Every connection that the program makes goes to PORT on loopback, whatever address it names.
"""

import json
import logging
import runpy
import socket
import sys
import time
from unittest.mock import MagicMock

import ev3dev2

SYS_CLASS, PORT, PROGRAM = sys.argv[1:]
LAPTOP = ("127.0.0.1", int(PORT))
# A real brick's log has its lines 15 to 30 ms apart (as posted to ev3dev-lang-python). The programs
# log between their commands, and their motors come to rest meanwhile.
SECONDS_A_LOG_LINE = 0.02


class LoopbackSocket(socket.socket):
    def connect(self, address: object) -> None:
        super().connect(LAPTOP)


def forbid_other_addresses(event: str, arguments: tuple) -> None:
    is_allowed = event == "socket.__new__" or (event == "socket.connect" and arguments[1] == LAPTOP)
    if event.startswith("socket.") and not is_allowed:
        raise PermissionError(f"{event} is not allowed on the fake ev3dev")


def slow_log_record(*arguments: object, **keywords: object) -> logging.LogRecord:
    time.sleep(SECONDS_A_LOG_LINE)
    return logging.LogRecord(*arguments, **keywords)


class ColourResolver:
    """In place of rubikscolorresolver, which mindcuber.py imports: it asks the laptop."""

    def __init__(self, size: int) -> None:
        self.readings: dict[int, tuple[int, int, int]] = {}
        self.facelets = ""

    def enter_scan_data(self, readings: dict[int, tuple[int, int, int]]) -> None:
        self.readings = readings

    def crunch_colors(self) -> None:
        with socket.socket() as laptop:
            laptop.connect(LAPTOP)
            laptop.sendall(f"<START>GET_CUBE_STATE:{json.dumps(self.readings)}<END>".encode())
            answer = laptop.makefile().read()
        if answer.startswith("ERROR"):
            raise ValueError(answer)
        self.facelets = json.loads(answer)["kociemba"]

    def cube_for_kociemba_strict(self) -> str:
        return self.facelets


socket.socket = LoopbackSocket
sys.addaudithook(forbid_other_addresses)
logging.setLogRecordFactory(slow_log_record)
ev3dev2.Device.DEVICE_ROOT_PATH = SYS_CLASS
# The library looks for the board's name at a fixed path, and needs ioctls for the LCD.
ev3dev2.get_current_platform = lambda: "ev3"
sys.modules["ev3dev2.display"] = MagicMock()
sys.modules["rubikscolorresolver"] = MagicMock(RubiksColorSolverGeneric=ColourResolver)
sys.argv = [PROGRAM]
runpy.run_path(PROGRAM, run_name="__main__")
