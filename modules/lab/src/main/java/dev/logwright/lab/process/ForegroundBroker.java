package dev.logwright.lab.process;

import dev.logwright.runtime.Address;
import dev.logwright.server.StartupException;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A broker that is this JVM's whole purpose. It shuts down cleanly when the JVM exits, as it does on Ctrl-C. */
public final class ForegroundBroker {
    private static final Logger LOG = LoggerFactory.getLogger(ForegroundBroker.class);

    private ForegroundBroker() {}

    /**
     * Serves until the JVM exits.
     *
     * @param onReady is given the broker's address once clients can connect
     * @throws LabException if the broker cannot start, or stops by itself
     */
    public static void run(ServerSettings settings, Consumer<Address> onReady) throws LabException {
        RunningServer server;
        try {
            server = RunningServer.start(settings);
        } catch (StartupException e) {
            throw new LabException(e.getMessage(), e);
        }
        serve(server, server::close, onReady);
    }

    /** As {@link #run}, for a broker that has started and has its own way to shut down. */
    static void serve(RunningServer server, Runnable shutdown, Consumer<Address> onReady) throws LabException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(shutdown), "shutdown"));
        LOG.info(
                "Serving on {}, as pid {}",
                server.address(),
                ProcessHandle.current().pid());
        onReady.accept(server.address());
        try {
            server.awaitStop();
        } catch (RuntimeException e) {
            throw new LabException("the broker has stopped, because it can no longer trust its state: " + e, e);
        }
    }

    private static void shutDown(Runnable shutdown) {
        try {
            shutdown.run();
            LOG.info("Shut down cleanly");
        } catch (RuntimeException e) {
            LOG.error("The shutdown was not clean; the next start will check the logs", e);
            // Only halt can change the exit status once the JVM is on its way out.
            Runtime.getRuntime().halt(1);
        }
    }
}
