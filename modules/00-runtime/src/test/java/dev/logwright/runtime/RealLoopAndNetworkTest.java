package dev.logwright.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.real.RealRuntime;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RealLoopAndNetworkTest extends LoopAndNetworkContract {
    private final RealRuntime runtime = new RealRuntime("contract");

    @AfterEach
    void close() {
        runtime.close();
    }

    @Test
    void anExceptionThatEscapesATaskStopsTheLoopAndFailsWhoeverWaits() {
        assertThatThrownBy(() -> call(() -> {
                    loop().execute(() -> {
                        throw new IllegalStateException("offsets went backwards");
                    });
                    return new CompletableFuture<Void>();
                }))
                .hasRootCauseMessage("offsets went backwards");
        assertThatThrownBy(() -> runtime.stopped().join()).hasRootCauseMessage("offsets went backwards");
    }

    @Test
    void workHandedToAClosedLoopFailsInsteadOfHanging() {
        runtime.close();
        assertThatThrownBy(() -> call(() -> CompletableFuture.completedFuture(1)))
                .hasMessageContaining("the event loop has stopped");
    }

    @Override
    EventLoop loop() {
        return runtime.environment().loop();
    }

    @Override
    Clock clock() {
        return runtime.environment().clock();
    }

    @Override
    Network network() {
        return runtime.environment().network();
    }

    @Override
    <T> T call(Callable<CompletableFuture<T>> operation) {
        return runtime.submit(operation).orTimeout(1, TimeUnit.MINUTES).join();
    }
}
