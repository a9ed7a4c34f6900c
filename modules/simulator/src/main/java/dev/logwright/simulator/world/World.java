package dev.logwright.simulator.world;

import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.NetworkFaults;
import dev.logwright.runtime.simulated.ProcessFailure;
import dev.logwright.runtime.simulated.SimulatedCrash;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.trace.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Everything in one simulation. Time passes only inside {@link #runUntil}, which throws the first {@link Violation}. */
public final class World {
    /** Far more than any honest burst of work takes. */
    private static final int MOST_TASKS_AT_ONE_INSTANT = 1_000_000;

    private final SplittableRandom random;
    private final SimulatedLoop loop;
    private final SimulatedNetwork network;
    private final SimulatedZooKeeper zooKeeper;
    private final Trace trace;
    private final Calls calls;
    private final Decisions decisions;
    private final List<SimulatedBroker> brokers = new ArrayList<>();
    private final List<Consumer<SimulatedBroker>> inspectors = new ArrayList<>();
    private boolean stopsAtViolation = true;
    private int tasksAtThisInstant;

    public World(long seed) {
        random = new SplittableRandom(seed);
        loop = new SimulatedLoop(random.nextLong());
        network = new SimulatedNetwork(loop, random.nextLong());
        zooKeeper = new SimulatedZooKeeper(loop, random.nextLong());
        trace = new Trace(loop);
        calls = new Calls(network.faults());
        decisions = new Decisions(zooKeeper, trace);
        network.faults().watch(packet -> trace.mix(packet.bytes()));
    }

    /** Adds a machine with the next id, counting from 1. Its broker is not started. */
    public SimulatedBroker addBroker(Map<String, String> settings) {
        brokers.add(new SimulatedBroker(this, brokers.size() + 1, settings));
        return broker(brokers.size());
    }

    public SimulatedBroker broker(int id) {
        if (id < 1 || id > brokers.size()) {
            throw new IllegalArgumentException("there is no broker " + id + ", only 1 to " + brokers.size());
        }
        return brokers.get(id - 1);
    }

    public List<SimulatedBroker> brokers() {
        return List.copyOf(brokers);
    }

    /** Makes a process, which can be paused and killed. {@link #environmentOf} lets it run something. */
    public SimulatedProcess newProcess(String host) {
        return new SimulatedProcess(loop, host);
    }

    /** Puts a process on the network, with a disk of its own. */
    public Environment environmentOf(SimulatedProcess process) {
        return environmentOf(process, new SimulatedDisk(random.nextLong()));
    }

    Environment environmentOf(SimulatedProcess process, SimulatedDisk disk) {
        return new Environment(process, loop, random.split(), disk, network.join(process));
    }

    /** Calls {@code inspector} after each task that a broker runs, and when its process ends. */
    public void afterEachTask(Consumer<SimulatedBroker> inspector) {
        inspectors.add(inspector);
    }

    /** Runs {@code action} later, from outside every process. */
    public void after(long millis, Runnable action) {
        loop.schedule(millis, action);
    }

    /** Lets time pass until the condition holds, but no more than {@code millis}. Tells whether it does hold. */
    public boolean runUntil(BooleanSupplier condition, long millis) {
        long deadline = now() + millis;
        var alarm = loop.schedule(millis, () -> {});
        throwViolation();
        while (!condition.getAsBoolean()) {
            if (now() >= deadline) {
                return false;
            }
            step();
            throwViolation();
        }
        alarm.cancel();
        return true;
    }

    /** Lets the run go on after a violation, to show what else comes of it. The trace keeps them all. */
    public void carryOnAfterViolations() {
        stopsAtViolation = false;
    }

    /** Records a violation after which the run cannot go on, and returns the run's first, to be thrown. */
    public Violation fatal(Invariant invariant, String detail) {
        trace.report(invariant, null, detail);
        return trace.violations().get(0);
    }

    /** Throws the first violation, if there has been one and the run stops at those. */
    public void throwViolation() {
        if (stopsAtViolation && !trace.violations().isEmpty()) {
            throw trace.violations().get(0);
        }
    }

    /** Ends every fault, and starts every broker that is down. */
    public void heal() {
        trace.add(Kind.REPAIR, "", "every fault ends");
        network.faults().releaseAll();
        network.faults().setDelay(packet -> 0);
        zooKeeper.start();
        brokers.forEach(SimulatedBroker::mend);
    }

    public long now() {
        return loop.monotonicMillis();
    }

    public RandomGenerator random() {
        return random;
    }

    public NetworkFaults network() {
        return network.faults();
    }

    public SimulatedZooKeeper zooKeeper() {
        return zooKeeper;
    }

    public Calls calls() {
        return calls;
    }

    public Decisions decisions() {
        return decisions;
    }

    public Trace trace() {
        return trace;
    }

    void inspect(SimulatedBroker broker) {
        inspectors.forEach(inspector -> inspector.accept(broker));
    }

    private void step() {
        long before = now();
        try {
            loop.step();
        } catch (ProcessFailure failure) {
            if (brokers.stream().noneMatch(SimulatedBroker::hasReachedItsCrash)) {
                trace.report(
                        Invariant.NO_PROCESS_FAILS, null, String.valueOf(failure.getMessage()), failure.getCause());
            }
        } catch (SimulatedCrash arranged) {
            // The broker whose disk threw it is ended just below.
        }
        brokers.forEach(SimulatedBroker::afterStep);
        tasksAtThisInstant = now() == before ? tasksAtThisInstant + 1 : 0;
        if (tasksAtThisInstant > MOST_TASKS_AT_ONE_INSTANT) {
            throw fatal(Invariant.NO_PROCESS_FAILS, "Tasks keep making more tasks, and time stands still");
        }
    }
}
