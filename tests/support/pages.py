"""What a user does on the page in a browser, and what they must be able to see there."""

from base64 import b64encode

from axe_playwright_python.sync_playwright import Axe

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}

_DROP = """(target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of files) {
        const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
    }
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

_COLOURS = """(canvas, [rows, cols]) => {
    const pen = canvas.getContext("2d");
    const [height, width] = [(canvas.height - 1) / rows, (canvas.width - 1) / cols];
    const at = (row, col) => pen.getImageData((col + 0.5) * width, (row + 0.5) * height, 1, 1).data;
    const range = (length) => [...Array(length).keys()];
    return range(rows).map((row) => range(cols).map((col) => [...at(row, col)]));
}"""


def enter(page, job):
    """Goes from the first screen to a job, by its card."""
    page.get_by_role("main").get_by_role("link", name=job).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def drop(target, files):
    """`files` are contents by name."""
    target.evaluate(_DROP, [[name, b64encode(data).decode()] for name, data in files.items()])


def drag(target, paths):
    """Drops files or folders that are on disk, as a file manager would."""
    box, browser = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        place = {"x": box["x"] + 9, "y": box["y"] + 9}
        browser.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


def choose(button, paths):
    with button.page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(paths)


def download(page, button, folder):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def picture(canvas, rows, cols):
    """A board of squares, read back from its pixels: `*` is dark, `X` is red and `.` is pale."""

    def mark(red, green, blue, alpha):
        return "X" if red > green + 60 else "*" if red < 100 else "."

    lines = canvas.evaluate(_COLOURS, [rows, cols])
    return "\n".join("".join(mark(*colour) for colour in line) for line in lines)


def obstacles(page):
    """What axe-core finds against WCAG 2.2 AA and its own best practice, and sideways scrolling."""
    rules = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    found = [(each["id"], node["target"]) for each in violations for node in each["nodes"]]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return found + ["wider than the window"] * too_wide
