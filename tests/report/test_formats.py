import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from causalboard.report.content.document import Document
from causalboard.report.content.wording import decimals_for
from causalboard.report.figures import selection
from causalboard.report.formats.markdown import markdown
from causalboard.report.formats.page import page
from causalboard.report.standings import standings
from causalboard.report.terminal import leaderboard_tables
from causalboard.report.write import write_report

ODD = r"_<img src=x onerror=alert(1)>[red]*a*|`b`$\x$&amp;%#~^{é}γ中"


def terminal(results, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(leaderboard_tables(results))
    return captured.get()


@pytest.fixture(scope="module")
def results(make, contests):
    """A dataset with a truth in several regimes, a screen, and one that is unavailable; all oddly named."""
    named = {"one_edge": {"label": ODD, "notes": [ODD]}}
    regimes = (
        "observational",
        "partial",
        "interventional:rows=0.5",
        "interventional:rows=matched",
        "interventional",
    )
    runs = [
        run | named.get(run["label"], {}) | {"regime": regime}
        for regime in regimes
        for run in contests["truth"]
    ]
    screen = {"dataset": f"screen {ODD}", "facts": {"has_truth": False}}
    runs += [run | screen for run in contests["screen"] if run["label"] != "ring"]
    lost = {"dataset": "lost", "status": "unavailable", "facts": {"unavailable": "The download failed."}}
    return make.results([lost | {"label": "ring"}, *runs], title=ODD)


@pytest.fixture(scope="module")
def folder(results, tmp_path_factory):
    write_report(results, path := tmp_path_factory.mktemp("report"))
    return path


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    quiet = [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=quiet)


def test_the_page_sorts_and_filters_with_no_error_and_no_request(browser, folder, results):
    tab, problems, requests = browser.new_page(), [], []
    for event in ("console", "pageerror", "dialog"):
        tab.on(event, lambda problem: problems.append(problem))
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(address := (folder / "leaderboard.html").as_uri())

    def shown():
        cells = tab.locator(".ranked:visible tbody tr:visible td:nth-child(2)")
        return cells.evaluate_all("cells => cells.map(cell => cell.firstChild.textContent.trim())")

    def click(key):
        tab.locator(f"th[data-key={key}]:visible").click()

    table = standings(results).query("dataset == 'd' and regime == 'interventional'")
    assert shown() == [*table["label"]]
    click("edges")
    assert shown() == [*table.sort_values("edges", kind="stable")["label"]]
    click("edges")
    assert shown()[0] == "every_edge"
    click("f1")
    assert shown() == [*table.sort_values("f1", ascending=False, kind="stable")["label"]]
    click("place")
    assert shown() == [*table["label"]]

    tab.select_option("#family", label="baseline")
    assert sorted(shown()) == ["empty", "expression_level", "random"]
    tab.select_option("#family", "all")
    tab.select_option("#regime", "50% of targets")
    assert "50% of targets" in tab.locator(".subject:visible").inner_text()
    tab.select_option("#dataset", label=f"screen {ODD}")
    assert shown()[0] == "reference"
    assert "Not run: " in tab.locator(".board:visible .notes").inner_text()
    tab.locator("nav button:visible", has_text="CausalBench").click()
    assert tab.locator("th[data-key=causalbench_rank]:visible").count() == 1
    tab.select_option("#dataset", "all")
    assert tab.locator(".board:visible").count() == 2
    assert tab.get_by_text("The download failed.").first.is_visible()

    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.emulate_media(color_scheme="dark")
    assert (
        tab.locator("svg text").last.evaluate("text => getComputedStyle(text).fill") == "rgb(229, 232, 238)"
    )
    assert (tab.inner_text("h1"), tab.locator("img").count()) == (ODD, 0)
    assert (problems, requests) == ([], [address])


def test_the_latex_compiles_and_keeps_names_as_text(program, folder, tmp_path):
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "-no-shell-escape"]
    done = subprocess.run([*command, folder / "leaderboard.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, (tmp_path / "leaderboard.log").read_text("latin-1")[-1500:]
    text = (folder / "leaderboard.tex").read_text("ascii")
    assert text.count(r"\toprule") == 6
    assert r"\$\textbackslash{}x\$\&amp;\%\#" in text


def test_markdown_keeps_names_as_text_and_links_every_figure(folder):
    tokens = (
        MarkdownIt().enable(["table", "strikethrough"]).parse((folder / "leaderboard.md").read_text("utf-8"))
    )
    inline = [child for token in tokens for child in token.children or ()]
    assert ODD in [child.content for child in inline if child.type == "text"]
    assert {child.content for child in inline if child.type == "html_inline"} == {
        "<sub>",
        "</sub>",
        "<sup>",
        "</sup>",
    }
    pictures = {folder / child.attrs["src"] for child in inline if child.type == "image"}
    assert pictures == {*folder.glob("figures/*.svg")}


def test_the_terminal_fits_80_columns_and_gives_every_reason(results):
    text = terminal(results)
    assert max(map(len, text.splitlines())) <= 80
    for phrase in (
        "timed out on 1 of 5",
        "no tabu list",
        "lost is unavailable. The download failed.",
        "Not run:",
    ):
        assert phrase in " ".join(text.split())
    assert ODD in terminal(results, 200)


def test_every_figure_is_a_valid_svg_with_a_pdf_beside_it(folder):
    stems = {path.stem for path in folder.glob("figures/d-*.svg")}
    kinds = "rows shd-sid graph precision-recall effects targets time roc budget-wasserstein budget-omission"
    assert stems == {f"d-{kind}" for kind in [*kinds.split(), "causalbench"]}
    for path in folder.glob("figures/*.svg"):
        assert ElementTree.parse(path).findall(".//{*}text")
        assert path.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_a_rebuild_gives_the_same_bytes_and_removes_only_its_own_stale_figures(make, contests, tmp_path):
    def written():
        return {path.name: path.read_bytes() for path in tmp_path.rglob("*.*")}

    results = make.results(
        [{key: run.get(key) for key in ("label", "replicate", "shd", "sid")} for run in contests["truth"]]
    )
    write_report(results, tmp_path)
    first = written()
    write_report(results, tmp_path)
    assert written() == first
    (tmp_path / "figures" / "mine.pdf").write_bytes(first["d-shd-sid.pdf"])
    write_report(make.of_shd({"a": [1]}), tmp_path)
    assert [path.name for path in tmp_path.glob("figures/*")] == ["mine.pdf"]
    assert "there is no interval" in (tmp_path / "leaderboard.html").read_text("utf-8")


@pytest.mark.parametrize("status", ["ok", "error", "not_applicable", "unavailable"])
@pytest.mark.parametrize("has_truth", [True, False])
def test_results_without_any_metric_still_give_a_report(make, tmp_path, status, has_truth):
    runs = [{"label": label, "replicate": n, "status": status} for label in "ab" for n in range(2)]
    results = make.results(runs, has_truth=has_truth)
    write_report(results, tmp_path)
    assert standings(results)["rank"].isna().all()
    assert ("Nothing is ranked" if status == "ok" else "No method has a result") in terminal(results)


def test_a_sweep_is_one_roc_curve_through_its_settings(make):
    runs = [
        {"label": f"pc:alpha={alpha}", "sweep": "pc", "replicate": n, "shd": 5}
        | {"extras": {"skeleton_point": [alpha, 0.5 + alpha + n / 10]}}
        for alpha in (0.2, 0.01, 0.1)
        for n in range(2)
    ]
    (chosen,) = selection.choose(Document(make.results(runs)))
    (line,) = chosen.chart.series
    np.testing.assert_allclose([line.x, line.y], [[0.01, 0.1, 0.2], [0.56, 0.65, 0.75]])


def test_scaling_tells_timed_out_from_not_run(make):
    runs = [
        {"dataset": f"er:nodes={size}", "label": label, "shd": 1, "fit_seconds": size / 10}
        | {"status": "timeout" if (label, size) == ("slow", 100) else "ok"}
        | {"facts": {"params": {"nodes": size}, "nodes": [*map(str, range(size))]}}
        for size in (10, 30, 100)
        for label in ("fast", "slow", "skipped")
        if (label, size) != ("skipped", 100)
    ]
    lines = {line.label: line for line in selection.choose(Document(make.results(runs)))[0].chart.series}
    assert lines["fast"].y.tolist() == [1, 3, 10]
    remarks = {label: line.remark.strip() for label, line in lines.items()}
    assert remarks == {"fast": "", "slow": "(timed out at 100)", "skipped": "(not run at 100)"}


def test_ten_thousand_runs_leave_room_for_every_figure_within_5_mb(make, contests, folder):
    """One replicate each is the worst case: every run is a row."""
    first = [run for run in contests["truth"] if run["replicate"] == 0 and "shd" in run]
    runs = [
        first[n % len(first)] | {"dataset": f"d{n // 20}", "label": f"method_{n % 20}"} for n in range(10_000)
    ]
    document = Document(make.results(runs))
    assert len(chosen := selection.choose(document)) == selection.MOST_FIGURES
    largest = max(path.stat().st_size for path in folder.glob("figures/*.svg"))
    assert len(page(document, []).encode()) + len(chosen) * largest < 5_000_000
    assert markdown(document, chosen).count("\n## d") == 500


def test_one_wild_method_does_not_round_the_others_together():
    assert decimals_for(np.array([5.0, 5.4, 5.8, 40.0, 172.8])) == 1
    assert decimals_for(np.array([150.2, 480.6, 1200.4])) == 0
