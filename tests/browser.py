"""A headless Chromium, driven by Selenium, for tests and benchmarks."""

import os
import shutil

_FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"


def is_installed():
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def opened(folder):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_FLAGS.split(), f"user-data-dir={folder}", *["no-sandbox"] * is_root):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
