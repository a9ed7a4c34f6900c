package dev.logwright.server.process;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.server.Server;
import dev.logwright.server.StartupException;
import dev.logwright.server.settings.BrokerSettings;
import dev.logwright.server.settings.ServerSettings;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A broker with its own thread, real files and a real port. Any thread may call it. */
public final class RunningServer implements AutoCloseable {
    private final RealRuntime runtime;
    private final Server server;
    private final Address address;

    private RunningServer(RealRuntime runtime, Server server) {
        this.runtime = runtime;
        this.server = server;
        this.address = server.address();
    }

    /**
     * Starts a broker, and returns once it serves clients.
     *
     * @throws StartupException if the port or the data directory cannot be used
     */
    public static RunningServer start(ServerSettings settings) {
        var runtime = new RealRuntime("broker-" + settings.get(BrokerSettings.BROKER_ID));
        try {
            return new RunningServer(
                    runtime, await(runtime.submit(() -> Server.start(runtime.environment(), settings))));
        } catch (RuntimeException e) {
            runtime.close();
            throw e;
        }
    }

    /** Where clients can reach this broker. */
    public Address address() {
        return address;
    }

    /** Waits until the broker has been closed. If a bug stopped it first, this throws what the bug threw. */
    public void awaitStop() {
        await(runtime.stopped());
    }

    /** Shuts down cleanly, and throws whatever kept it from doing so. It may be called again. */
    @Override
    public synchronized void close() {
        try (runtime) {
            await(runtime.stopped().isDone() ? runtime.stopped() : runtime.submit(server::shutdown));
        }
    }

    /** Stops as if its process had been killed: nothing is handed over, synced or marked as shut down cleanly. */
    public synchronized void kill() {
        runtime.close();
    }

    private static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw Failures.cause(e) instanceof RuntimeException cause ? cause : e;
        }
    }
}
