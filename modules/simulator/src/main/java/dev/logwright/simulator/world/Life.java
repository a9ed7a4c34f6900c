package dev.logwright.simulator.world;

import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.server.Server;
import dev.logwright.server.StartupException;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.simulator.trace.Event.Kind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One process of a broker, which does what the {@code server} command does around a {@link Server}. */
final class Life {
    private static final int RESTART_MILLIS = 500;

    final SimulatedProcess process;

    private final World world;
    private final SimulatedBroker machine;
    private @Nullable Server server;
    private long tasksSeen;
    private boolean stopping;
    private boolean restartWhenStopped;

    /** Makes a process that runs nothing yet. */
    Life(World world, SimulatedBroker machine) {
        this.world = world;
        this.machine = machine;
        process = world.newProcess(machine.host());
    }

    void begin(ServerSettings settings) {
        Environment environment = world.environmentOf(process, machine.disk());
        process.onEnd(() -> {
            server = null;
            machine.disk().killProcess();
            world.inspect(machine);
        });
        process.execute(() -> process.when(
                Server.start(environment, settings, machine.zooKeeper().connector(process)),
                started -> server = started,
                this::failedToStart));
    }

    void shutDown(Server running) {
        if (!stopping) {
            stopping = true;
            world.trace().add(Kind.FAULT, machine.host(), "is asked to shut down");
            process.execute(() -> process.when(
                    running.shutdown(),
                    done -> exit("has shut down"),
                    failure -> exit("has shut down, but not cleanly: " + failure.getMessage())));
        }
    }

    /** If a shutdown is under way, another life will follow it. */
    void restartIfStopping() {
        restartWhenStopped = stopping;
    }

    Optional<Server> server() {
        return Optional.ofNullable(server);
    }

    boolean isServing() {
        return server != null && !process.isPaused() && !stopping;
    }

    /** Whether it has run a task since this was last asked. */
    boolean hasRun() {
        long before = tasksSeen;
        tasksSeen = process.tasksRun();
        return process.isAlive() && tasksSeen != before;
    }

    private void exit(String how) {
        world.trace().add(Kind.BROKER, machine.host(), how);
        process.kill();
        if (restartWhenStopped) {
            machine.start();
        }
    }

    /** A broker that says what is in its way is tried again, as a service manager would. Any other failure is a bug. */
    private void failedToStart(Throwable failure) {
        if (!(failure instanceof StartupException)) {
            throw new IllegalStateException("the broker could not start: " + failure, failure);
        }
        exit("cannot start: " + failure.getMessage());
        int lives = machine.lives();
        world.after(RESTART_MILLIS, () -> {
            if (machine.lives() == lives) {
                machine.start();
            }
        });
    }
}
