package dev.logwright.acceptance.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.logwright.acceptance.Chromium;
import dev.logwright.acceptance.Launcher;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The page that {@code sim --html} writes, opened from a file, and the drawing code that the dashboard shares. */
@Timeout(300)
class TracePageTest {
    private static final String STORY = "double-fail-over";

    private static Chromium chromium;
    private static Launcher.Result told;
    private static Page story;

    @BeforeAll
    static void tellAStory(@TempDir Path folder) {
        Path file = folder.resolve("a trace.html");
        told = Launcher.checkout().in(folder).run("sim", "--story", STORY, "--bug", STORY, "--html", "a trace.html");
        assertThat(told.status()).as(told::err).isOne();
        chromium = new Chromium();
        story = chromium.open(file.toUri().toString(), 1280, 720);
    }

    @AfterEach
    void nothingWasFetchedAndNoScriptFailed() {
        assertThat(chromium.problems()).isEmpty();
    }

    @AfterAll
    static void closeTheBrowser() {
        chromium.close();
    }

    @Test
    void aStoryStepsToItsBrokenInvariant() {
        Locator caption = story.locator("#caption");
        story.keyboard().press("Home");
        assertThat(story.locator("#position")).containsText("Step 1 of");
        story.getByText("Next fault").click();
        assertThat(story.locator("[aria-current=step]")).hasAttribute("data-kind", "fault");
        while (!caption.textContent().contains("Broken")) {
            story.getByText("Next →").click();
        }

        assertThat(caption).containsText("Every replica that could be elected has every committed record (R4)");
        assertThat(told.out()).contains(caption.locator("p").textContent());
        assertThat(story.locator(".replica[data-key='1'] .cell:not(.blank)"))
                .hasText(new String[] {"e0'first'", "e0'x'"});
        assertThat(story.locator(".replica[data-key='2'] .divergent")).hasText("✕e1'y'");
        Chromium.screenshot(story, "simulator");

        story.keyboard().press("ArrowLeft");
        assertThat(caption).not().containsText("Broken");
        story.locator("#play").click();
        assertThat(caption).containsText("(R4)");
        assertThat(story.locator("#play")).hasText("Play");
        story.getByText("What broke").click();
        assertThat(caption).containsText("(R2)");
        assertThat(story.locator(".replica[data-key='1'] .cell:not(.blank)"))
                .hasText(new String[] {"e0'first'", "e0'x'", "e2'z'"});
        story.locator("#slider").fill("0");
        assertThat(story.locator("#partitions")).containsText("no partitions yet");
    }

    @Test
    void ofManySeedsThePageShowsTheOneThatFailed(@TempDir Path folder) {
        Path file = folder.resolve("seeds.html");
        Launcher.Result run =
                Launcher.checkout().run("sim", "--seeds", 50, "--bug", "pending-expansion", "--html", file);
        List<String> lines = run.out().lines().toList();

        Page page = chromium.open(file.toUri().toString(), 1920, 1080);
        page.keyboard().press("b");

        assertThat(run.out()).contains(page.locator(".caption.broken p").textContent());
        assertThat(lines.get(lines.size() - 1))
                .startsWith(page.locator("#title").textContent() + " FAILED")
                .endsWith(page.locator("#about code").last().textContent());
        assertThat(file.toFile().length()).isLessThan(3_000_000);
        Chromium.screenshot(page, "simulator-seed");
    }

    @Test
    void theScaleFillsItsRoomFoldsOnlyWhenItMustAndGivesOneRecordInABillionACell() {
        Object wrong = story.evaluate("""
                import("scale.js").then(({columnsFor, isFold}) => {
                  const offsets = [0, 1, 2, 3, 4, 7, 20, 1000, 1e9 - 1, 1e9];
                  const cases = offsets.flatMap(a => offsets.flatMap(b => offsets.map(c => [a, b, c])));
                  return cases.flatMap(marks => [6, 7, 14, 30].filter(room => {
                    const columns = columnsFor(marks, room);
                    const edges = [columns[0].from, ...columns.map(column => column.to)];
                    return columns.some((column, index) => column.from !== edges[index] || column.to <= column.from)
                      || (Math.max(...marks) - Math.min(...marks) <= room && columns.some(isFold))
                      || marks.some(mark => !edges.includes(mark))
                      || columns.reduce((width, column) => width + (isFold(column) ? 3 : 1), 0) !== room;
                  }).map(room => `${marks} in ${room}`));
                })""");

        assertThat(wrong).isEqualTo(List.of());
    }

    @Test
    void onlyEpochsProveThatAFollowerHasDiverged() {
        assertThat(divergence("log(9, [0, 0])", "log(20, [0, 0], [1, 7])")).isEqualTo(7);
        assertThat(divergence("log(9, [0, 0])", "log(7, [0, 0])")).isEqualTo(7);
        assertThat(divergence("log(5, [0, 0])", "log(20, [0, 0], [1, 7])"))
                .as("only behind")
                .isNull();
        assertThat(divergence("log(21, [0, 0], [1, 7])", "log(20, [0, 0], [1, 7])"))
                .as("seen a moment after its leader")
                .isNull();
        assertThat(divergence("log(9, [0, 0])", "{...log(7, [0, 0]), leadingIn: null}"))
                .as("the leader was last seen before it led")
                .isNull();
        assertThat(divergence("log(9, [0, 0], [1, 7])", "log(20, [1, 7])"))
                .as("the leader's early epochs are not known")
                .isNull();
    }

    /** A log is written as its end and then each epoch with its first offset. The partition is in epoch 1. */
    private static Object divergence(String follower, String leader) {
        return story.evaluate("""
                import("log.js").then(({divergence}) => {
                  const log = (end, ...runs) =>
                    ({start: 0, end, leadingIn: 1, runs: runs.map(([epoch, startOffset]) => ({epoch, startOffset}))});
                  return divergence(%s, %s, 1);
                })""".formatted(follower, leader));
    }
}
