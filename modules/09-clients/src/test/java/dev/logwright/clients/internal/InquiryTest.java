package dev.logwright.clients.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class InquiryTest {
    private static final Address FIRST = MockCluster.address(1);
    private static final Address SECOND = MockCluster.address(2);

    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());

    @Test
    void aBrokerThatHasJustStartedIsFoundWhileAnotherIsStillSilent() {
        var answer = Inquiry.<String>start(loop, List.of(FIRST, SECOND), broker -> {
            if (broker.equals(FIRST)) {
                return timingOut();
            }
            return loop.monotonicMillis() < 2000 ? failedFuture(ClientFailure.noAnswer()) : completedFuture("here");
        });

        assertThat(loop.await(answer)).isEqualTo(new Inquiry.Answer<>(SECOND, "here"));
        assertThat(loop.monotonicMillis()).isEqualTo(2000);
    }

    @Test
    void itEndsWhenEveryBrokerHasTimedOut() {
        var answer = Inquiry.start(loop, List.of(FIRST, SECOND), broker -> timingOut());

        loop.runUntil(answer::isDone);

        assertThat(answer).isCompletedExceptionally();
        assertThat(loop.monotonicMillis()).isEqualTo(30_500);
    }

    private CompletableFuture<String> timingOut() {
        var answer = new CompletableFuture<String>();
        loop.schedule(30_000, () -> answer.completeExceptionally(ClientFailure.noAnswer()));
        return answer;
    }
}
