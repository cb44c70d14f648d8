"""Chromium without the work that no journey sees."""

from tests.support.chromium import launch_options

# Each new window would load the address bar's two popups, in a process that costs as much as the page under test.
POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
# A renderer started in advance serves one context only, and is thrown away when another loads a page.
SPARE_RENDERER = "SpareRendererForSitePerProcess"
# Chromium obeys only the last --disable-features, so what Playwright disables must be named again.
PLAYWRIGHTS = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
]
FLAGS = [
    f"--disable-features={','.join([*POPUPS, SPARE_RENDERER, *PLAYWRIGHTS])}",
    "--disable-gpu",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--no-turbofan --no-maglev",
]


def lean_options(*host_rules):
    options = launch_options(*host_rules)
    return options | {"args": options["args"] + FLAGS}
