package dev.logwright.lab.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.logwright.lab.cluster.LabStatus.State;
import dev.logwright.lab.process.LabException;
import dev.logwright.lab.process.NodeProcess;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Does an {@link Action} to a member. Each method returns once it has taken effect, with a sentence for the user. */
final class Actions {
    private static final int ORDER_PATIENCE_SECONDS = 30;

    private final Members members;

    Actions(Members members) {
        this.members = members;
    }

    String apply(Action action, Member<?> member) throws IOException, InterruptedException {
        return switch (action) {
            case KILL -> kill(member);
            case STOP -> stop(member);
            case START -> start(member);
            case PAUSE -> setPaused(member, true) ? "Paused " + member.name() + "." : already(member, "paused");
            case RESUME -> setPaused(member, false) ? "Resumed " + member.name() + "." : not(member, "paused");
            case ISOLATE -> setIsolated(member, true) ? isolated(member) : already(member, "isolated");
            case HEAL -> setIsolated(member, false) ? "Healed " + member.name() + "." : not(member, "isolated");
        };
    }

    /** Waits until clients can connect to this life of the member. */
    static String awaitReady(Member<?> member, NodeProcess life) throws LabException, InterruptedException {
        try {
            life.awaitReady();
        } catch (LabException e) {
            // The broker's own advice names settings that the lab keeps for itself.
            String reason = String.valueOf(e.getMessage())
                    .replace("change the setting listeners", "bring the lab up with another --port or --listen.")
                    .replace("check the setting zookeeper.connect", "check --zookeeper.");
            throw new LabException(member.name() + " did not start. " + reason, e);
        }
        return member.subject() + " is running (pid " + life.process().pid() + ").";
    }

    /** Throws if a broker that started now would wait in vain to register. */
    void requireZooKeeper() throws LabException {
        State state = members.zooKeeper().map(Member::state).orElse(State.RUNNING);
        if (state != State.RUNNING && state != State.STARTING) {
            String remedy = switch (state) {
                case PAUSED -> "resume";
                case ISOLATED -> "heal";
                default -> "start";
            };
            throw new LabException("a broker cannot start without ZooKeeper, whose state is " + state + ". Run `lab "
                    + remedy + " zookeeper` first.");
        }
    }

    private String start(Member<?> member) throws IOException, InterruptedException {
        if (member.living().filter(NodeProcess::isReady).isPresent()) {
            // Throws if it is on its way out.
            long pid = member.launch().process().pid();
            State state = member.state();
            return member.subject() + " is already running (pid " + pid + ")"
                    + (state == State.RUNNING ? "." : ", and is " + state + ".");
        }
        if (members.brokers().containsValue(member)) {
            requireZooKeeper();
        }
        NodeProcess life = member.launch();
        // The newcomer must learn who is isolated, and the others that it is not.
        var unused = members.rewire();
        String outcome = awaitReady(member, life);
        if (members.brokers().containsValue(member)) {
            members.awaitAgreement();
        }
        return outcome;
    }

    private static String kill(Member<?> member) {
        return member.expectEnd(State.KILLED)
                .map(life -> {
                    life.kill();
                    return "Killed " + member.name() + " (pid " + life.process().pid() + ").";
                })
                .orElseGet(() -> notRunning(member));
    }

    private static String stop(Member<?> member) {
        return member.expectEnd(State.STOPPED)
                .map(life -> "Stopped " + member.name() + (life.stop() ? "." : ", but not cleanly. " + life.seeLog()))
                .orElseGet(() -> notRunning(member));
    }

    private static boolean setPaused(Member<?> member, boolean paused) throws LabException, InterruptedException {
        Optional<CompletableFuture<?>> order = member.setPaused(paused);
        if (order.isPresent()) {
            await(order.get());
        }
        return order.isPresent();
    }

    private boolean setIsolated(Member<?> member, boolean isolated) throws LabException, InterruptedException {
        boolean changed = member.setIsolated(isolated);
        await(members.rewire());
        return changed;
    }

    private static void await(CompletableFuture<?> order) throws LabException, InterruptedException {
        try {
            order.get(ORDER_PATIENCE_SECONDS, SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new LabException(
                    "a process of the lab has not answered for " + ORDER_PATIENCE_SECONDS
                            + " s. If a signal has stopped it, it will obey when it goes on.",
                    e);
        }
    }

    private static String isolated(Member<?> member) {
        return "Isolated " + member.name() + " from the rest of the cluster. Clients can still reach it.";
    }

    private static String already(Member<?> member, String state) {
        return member.subject() + " is already " + state + ".";
    }

    private static String not(Member<?> member, String state) {
        return member.subject() + " is not " + state + ".";
    }

    private static String notRunning(Member<?> member) {
        return member.subject() + " is not running: its state is " + member.state() + ".";
    }
}
