package dev.logwright.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.testkit.Seed;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SimulatedLoopAndNetworkTest extends LoopAndNetworkContract {
    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final Network network = new SimulatedNetwork(loop, Seed.value());

    @Test
    void waitingForSomethingThatNeverHappensFailsInsteadOfHanging() {
        assertThatThrownBy(() -> loop.await(new CompletableFuture<Void>())).hasMessageContaining("still waiting");
    }

    @Override
    EventLoop loop() {
        return loop;
    }

    @Override
    Clock clock() {
        return loop;
    }

    @Override
    Network network() {
        return network;
    }

    @Override
    <T> T call(Callable<CompletableFuture<T>> operation) {
        CompletableFuture<T> result;
        try {
            result = operation.call();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        return loop.await(result);
    }
}
