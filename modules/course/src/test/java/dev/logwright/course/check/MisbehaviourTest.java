package dev.logwright.course.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.trial.Outcome;
import dev.logwright.course.trial.Verdict;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that does not simply return gets a clear failure, and never a pass or a hang. */
class MisbehaviourTest extends FixtureTest {
    private static final String LINE = "sums/Tally.java:12";

    /** Checks a tally that does something else on line 12, in {@code add}. */
    private Verdict checkAdding(String code, Duration limit) {
        Exercise tally = fixture.solve("tally", "amounts.add(amount);", code + " amounts.add(amount);");
        var workspace = new Workspace(fixture.root, fixture.workspace.classPath(), limit, fixture.warnings::add);
        return new Checker(workspace).check(tally);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            System.exit(0);                                                | EXITED    | System.exit
            while (amount > 0) System.out.println("PASSED".repeat(99));    | EXHAUSTED | printed over 32 MB
            var all = new ArrayList<long[]>(); while (amount > 0) all.add(new long[9999]); | EXHAUSTED | out of memory
            add(amount);                                                   | FAILED    | stack overflowed
            org.junit.jupiter.api.Assumptions.abort("skip");               | FAILED    | TestAbortedException
            """)
    void itIsNamedWithItsLine(String code, Outcome outcome, String words) {
        Verdict verdict = checkAdding(code, fixture.workspace.timeLimit());
        assertThat(verdict.outcome()).isEqualTo(outcome);
        assertThat(verdict.describe()).contains("amounts add up", words, LINE).hasSizeLessThan(20_000);
    }

    @Test
    void haltingIsNotPassing() {
        Verdict verdict = checkAdding("Runtime.getRuntime().halt(0);", fixture.workspace.timeLimit());
        assertThat(verdict.outcome()).isEqualTo(Outcome.EXITED);
        assertThat(verdict.describe()).contains("amounts add up", "Runtime.halt");
    }

    @Test
    void anEndlessLoopInAnotherThreadIsFoundWithTheInputThatCausedIt() {
        Verdict verdict = checkAdding(
                "if (amount < 0) java.util.concurrent.CompletableFuture.runAsync(() -> { while (true) {} },"
                        + " work -> new Thread(work, \"spinner\").start()).join();",
                Duration.ofSeconds(3));
        assertThat(verdict.outcome()).isEqualTo(Outcome.STUCK);
        assertThat(verdict.describe())
                .contains("Thread spinner is running at", "Thread main is waiting at", LINE, "Input: amounts = [");
    }

    @Test
    void aDeadlockIsNamedWithoutWaitingForTheLimit() {
        Verdict verdict = checkAdding("""
                var both = new java.util.concurrent.Phaser(2);
                new Thread(() -> { synchronized (amounts) { both.arriveAndAwaitAdvance(); synchronized (this) {} } }, "other").start();
                synchronized (this) { both.arriveAndAwaitAdvance(); synchronized (amounts) {} }
                """, Duration.ofMinutes(1));
        assertThat(verdict.describe())
                .contains("Deadlock", "Thread other is waiting for a lock", "Tally.java:13", "Tally.java:14");
    }
}
