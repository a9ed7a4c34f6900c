package dev.logwright.simulator.world;

import dev.logwright.broker.partition.Partition;
import dev.logwright.coordination.zookeeper.simulated.ZooKeeperLink;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.server.Server;
import dev.logwright.server.StartupException;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.simulator.trace.Event.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A machine that runs a production {@link Server}, through all the lives of its process. No method lets time pass: each
 * does its part at once, and the cluster reacts when the simulation next runs.
 */
public final class SimulatedBroker {
    private static final int PORT = 9092;
    private static final int RESTART_MILLIS = 500;

    private final World world;
    private final int id;
    private final ServerSettings settings;
    private final List<Hold> isolation = new ArrayList<>();
    private SimulatedDisk disk;
    private SimulatedProcess process;
    private @Nullable Server server;
    private Runnable atCrash = this::kill;
    private long tasksSeen;
    private int lives;
    private boolean stopping;
    private boolean restartWhenStopped;

    SimulatedBroker(World world, int id, Map<String, String> given) {
        this.world = world;
        this.id = id;
        var all = new TreeMap<>(given);
        all.put("broker.id", Integer.toString(id));
        all.put("listeners", "PLAINTEXT://" + hostOf(id) + ":" + PORT);
        all.put("log.dirs", "/data");
        all.put("zookeeper.connect", "zookeeper:2181");
        settings = new ServerSettings(all);
        disk = new SimulatedDisk(world.random().nextLong());
        process = world.newProcess(hostOf(id));
        process.kill();
    }

    public static String hostOf(int id) {
        return "broker" + id;
    }

    public int id() {
        return id;
    }

    public String host() {
        return hostOf(id);
    }

    public Address address() {
        return new Address(host(), PORT);
    }

    /** Starts a process, if there is none, or once the present one has stopped. If it cannot start, it tries again. */
    public void start() {
        restartWhenStopped = stopping;
        if (process.isAlive()) {
            return;
        }
        note(Kind.REPAIR, lives++ == 0 ? "starts" : "starts again");
        SimulatedProcess life = world.newProcess(host());
        Environment environment = world.environmentOf(life, disk);
        process = life;
        tasksSeen = 0;
        life.onEnd(this::ended);
        life.execute(() -> life.when(
                Server.start(environment, settings, zooKeeper().connector(life)),
                started -> server = started,
                this::failedToStart));
    }

    /** Begins a controlled shutdown. The process ends when that is over. */
    public void stop() {
        Server running = server;
        if (running == null) {
            kill();
        } else if (!stopping) {
            note(Kind.FAULT, "is asked to shut down");
            stopping = true;
            process.execute(
                    () -> process.when(running.shutdown(), done -> stopped("has shut down"), this::failedToStop));
        }
    }

    /** As {@code kill -9}: what it wrote stays in the page cache. */
    public void kill() {
        if (process.isAlive()) {
            note(Kind.FAULT, "is killed");
            process.kill();
        }
    }

    /** Ends the process without a word to anyone. Any part of what was not synced is lost. */
    public void cutPower() {
        note(Kind.FAULT, "loses power");
        process.cutPower();
        disk.losePower();
    }

    /** As {@link #cutPower}, when nothing at all that was not synced had reached the disk. */
    public void cutPowerAtWorst() {
        note(Kind.FAULT, "loses power, and all that it had not synced");
        process.cutPower();
        disk.loseEverythingUnsynced();
    }

    /** Kills the process, and gives the machine an empty disk. */
    public void replaceDisk() {
        note(Kind.FAULT, "loses its disk, and gets an empty one");
        process.kill();
        disk = new SimulatedDisk(world.random().nextLong());
    }

    /**
     * Lets so many more operations change the disk, and ends the process in the middle of the next.
     *
     * @param crash does the ending, by {@link #kill} or {@link #cutPower}
     */
    public void crashAfter(int diskChanges, Runnable crash) {
        atCrash = crash;
        disk.faults().crashAfter(diskChanges);
    }

    /** Freezes the process. Its connections stay open, and nothing is heard from it. */
    public void pause() {
        note(Kind.FAULT, "is paused");
        process.pause();
    }

    public void resume() {
        if (process.isPaused()) {
            note(Kind.REPAIR, "resumes");
            process.resume();
        }
    }

    /** Cuts it off from the other brokers and from ZooKeeper. Clients still reach it. */
    public void isolate() {
        note(Kind.FAULT, "is cut off from the other brokers and ZooKeeper");
        for (SimulatedBroker other : world.brokers()) {
            if (other.id != id) {
                isolation.add(world.network().hold(packet -> isBetween(packet.from(), packet.to(), other)));
            }
        }
        zooKeeper().cut();
    }

    /** Undoes {@link #isolate}. */
    public void reconnect() {
        note(Kind.REPAIR, "is connected again");
        isolation.forEach(Hold::release);
        isolation.clear();
        zooKeeper().restore();
    }

    /** Whether it has a process, even one that is paused, starting or stopping. */
    public boolean isAlive() {
        return process.isAlive();
    }

    /** Whether it has finished starting, and is neither paused nor stopping. */
    public boolean isServing() {
        return server != null && !process.isPaused() && !stopping;
    }

    /** Counts the processes that it has had. */
    public int lives() {
        return lives;
    }

    /** Returns the running broker, once it has started. Look, but change nothing. */
    public Optional<Server> server() {
        return Optional.ofNullable(server);
    }

    public Collection<Partition> replicas() {
        return server == null ? List.of() : server.partitions().all();
    }

    public Optional<Partition> replica(TopicPartition partition) {
        return replicas().stream()
                .filter(replica -> replica.id().equals(partition))
                .findFirst();
    }

    public SimulatedDisk disk() {
        return disk;
    }

    public SimulatedProcess process() {
        return process;
    }

    public ZooKeeperLink zooKeeper() {
        return world.zooKeeper().link(host());
    }

    /** Ends this machine's faults, and starts its broker if that is down. */
    void mend() {
        isolation.clear();
        zooKeeper().heal();
        disk.faults().clear();
        disk.setCapacity(Long.MAX_VALUE);
        resume();
        start();
    }

    boolean hasReachedItsCrash() {
        return disk.faults().hasCrashed();
    }

    void afterStep() {
        if (hasReachedItsCrash()) {
            atCrash.run();
        } else if (process.isAlive() && tasksSeen != process.tasksRun()) {
            tasksSeen = process.tasksRun();
            world.inspect(this);
        }
    }

    private boolean isBetween(String from, String to, SimulatedBroker other) {
        return (from.equals(host()) && to.equals(other.host())) || (from.equals(other.host()) && to.equals(host()));
    }

    private void ended() {
        server = null;
        stopping = false;
        disk.killProcess();
        world.inspect(this);
    }

    private void stopped(String how) {
        note(Kind.BROKER, how);
        process.kill();
        if (restartWhenStopped) {
            start();
        }
    }

    private void failedToStop(Throwable failure) {
        stopped("has shut down, but not cleanly: " + failure.getMessage());
    }

    private void failedToStart(Throwable failure) {
        if (!(failure instanceof StartupException)) {
            throw new IllegalStateException("the broker could not start: " + failure, failure);
        }
        note(Kind.BROKER, "cannot start: " + failure.getMessage());
        process.kill();
        int life = lives;
        world.after(RESTART_MILLIS, () -> {
            if (lives == life) {
                start();
            }
        });
    }

    private void note(Kind kind, String text) {
        world.trace().add(kind, host(), text);
    }
}
