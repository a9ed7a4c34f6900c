package dev.logwright.lab.cluster;

import dev.logwright.lab.cluster.LabStatus.State;
import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.Home;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One broker of a lab, through all its lives. A crash is reported and never repaired, since watching one is the point.
 *
 * <p>Nothing waits for a process while it holds this object's lock, so a broker that hangs can still be seen and killed.
 */
final class SupervisedBroker {
    private final int id;
    private final Home home;
    private final Orders orders;
    private final Consumer<String> news;

    private @Nullable BrokerProcess life;
    /** How the lab has asked the present life to end, if it has. */
    private @Nullable State askedEnding;

    private boolean retired;

    SupervisedBroker(int id, Home home, Orders orders, Consumer<String> news) {
        this.id = id;
        this.home = home;
        this.orders = orders;
        this.news = news;
    }

    synchronized LabStatus.Broker status() {
        int port = orders.plan().portOf(id);
        if (life == null) {
            return new LabStatus.Broker(id, port, null, State.STARTING);
        }
        if (life.process().isAlive()) {
            return new LabStatus.Broker(
                    id, port, life.process().pid(), life.isReady() ? State.RUNNING : State.STARTING);
        }
        return new LabStatus.Broker(id, port, null, askedEnding == null ? State.CRASHED : askedEnding);
    }

    /** Returns, with a sentence for the user, once clients can connect. */
    String start() throws IOException, InterruptedException {
        BrokerProcess starting = launchUnlessAlive();
        boolean already = starting.isReady();
        try {
            starting.awaitReady();
        } catch (LabException e) {
            // The broker's own advice names a setting that the lab keeps for itself.
            String reason = String.valueOf(e.getMessage())
                    .replace("change the setting listeners", "bring the lab up with another --port or --listen.");
            throw new LabException("broker " + id + " did not start. " + reason, e);
        }
        return "Broker " + id + (already ? " is already running" : " is running") + " (pid "
                + starting.process().pid() + ").";
    }

    /** Returns, with a sentence for the user, once the process is gone. */
    String kill() {
        BrokerProcess ending = askToEnd(State.KILLED);
        if (ending == null) {
            return notRunning();
        }
        ending.kill();
        return "Killed broker " + id + " (pid " + ending.process().pid() + ").";
    }

    /** Returns, with a sentence for the user, once the process is gone. */
    String stop() {
        BrokerProcess ending = askToEnd(State.STOPPED);
        if (ending == null) {
            return notRunning();
        }
        return "Stopped broker " + id + (ending.stop() ? "." : ", but not cleanly. " + ending.seeLog());
    }

    /** Stops the broker for good. */
    void retire() {
        synchronized (this) {
            retired = true;
        }
        stop();
    }

    private synchronized BrokerProcess launchUnlessAlive() throws IOException {
        if (retired) {
            throw new LabException("the lab is going down");
        }
        if (life != null && life.process().isAlive()) {
            if (askedEnding != null) {
                throw new LabException("broker " + id + " is still stopping. Try again in a moment.");
            }
            return life;
        }
        BrokerProcess launched = BrokerProcess.launch(
                "broker " + id, home, orders.plan().settingsOf(id, orders.hosts()), orders.classes());
        life = launched;
        askedEnding = null;
        var unused = launched.process().onExit().thenRun(() -> reportIfCrashed(launched));
        return launched;
    }

    private synchronized @Nullable BrokerProcess askToEnd(State how) {
        if (life == null || !life.process().isAlive()) {
            return null;
        }
        askedEnding = how;
        return life;
    }

    private synchronized void reportIfCrashed(BrokerProcess ended) {
        if (ended.equals(life) && askedEnding == null && ended.isReady()) {
            news.accept("Broker " + id + " has crashed, with exit status "
                    + ended.process().exitValue() + ". " + ended.seeLog());
        }
    }

    private String notRunning() {
        return "Broker " + id + " is not running: its state is " + status().state() + ".";
    }
}
