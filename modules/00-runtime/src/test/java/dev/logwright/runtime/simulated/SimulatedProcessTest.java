package dev.logwright.runtime.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Timer;
import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulatedProcessTest {
    private final SimulatedLoop world = new SimulatedLoop(Seed.value());
    private final SimulatedProcess process = new SimulatedProcess(world, "a");
    private final List<String> ran = new ArrayList<>();

    @Test
    void aPausedProcessRunsWhatFellDueInOrderOnceItResumes() {
        process.pause();
        process.schedule(20, () -> ran.add("second"));
        process.schedule(10, () -> ran.add("first"));
        new SimulatedProcess(world, "b").schedule(15, () -> ran.add("another process"));
        world.advance(100);
        assertThat(ran).containsExactly("another process");

        process.execute(() -> ran.add("third"));
        process.resume();
        world.advance(0);
        assertThat(ran).containsExactly("another process", "first", "second", "third");
    }

    @Test
    void anOverdueTimerCanStillBeCancelled() {
        process.pause();
        Timer timeout = process.schedule(20, () -> ran.add("timeout"));
        process.schedule(10, timeout::cancel);
        world.advance(100);
        process.resume();
        world.advance(100);
        assertThat(ran).isEmpty();
    }

    @Test
    void aKilledProcessFinishesNothing() {
        process.schedule(10, () -> ran.add("timer"));
        var work = process.offload(() -> ran.add("work"));
        process.onEnd(() -> ran.add("ended"));
        process.kill();
        process.kill();
        world.advance(100);
        assertThat(ran).containsExactly("ended");
        assertThat(work).isNotDone();
    }

    @Test
    void anEscapedExceptionEndsTheProcessAndNamesIt() {
        process.execute(() -> {
            throw new IllegalStateException("broken");
        });
        assertThatThrownBy(world::step)
                .isInstanceOf(ProcessFailure.class)
                .hasMessageStartingWith("a stopped")
                .hasRootCauseMessage("broken");
        assertThat(process.isAlive()).isFalse();
    }
}
