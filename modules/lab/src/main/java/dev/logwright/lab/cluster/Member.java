package dev.logwright.lab.cluster;

import dev.logwright.lab.cluster.LabStatus.State;
import dev.logwright.lab.process.LabException;
import dev.logwright.lab.process.NodeProcess;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A broker or ZooKeeper, through all its lives. A crash is reported and never repaired, since watching one is the
 * point. A pause or an isolation ends with the life that it befell.
 *
 * <p>Nothing waits for a process while it holds this object's lock, so one that hangs can still be seen and killed.
 */
final class Member<P extends NodeProcess> {
    /** Begins a life. */
    interface Launcher<P> {
        P launch() throws IOException;
    }

    private final String name;
    private final Launcher<P> launcher;
    private final Consumer<String> news;

    private @Nullable P life;
    /** How the lab has asked the present life to end, if it has. */
    private @Nullable State askedEnding;

    private boolean paused;
    private boolean isolated;
    private boolean retired;

    Member(String name, Launcher<P> launcher, Consumer<String> news) {
        this.name = name;
        this.launcher = launcher;
        this.news = news;
    }

    /** Returns the name as it is in the middle of a sentence. */
    String name() {
        return name;
    }

    /** Returns the name as it begins a sentence. */
    String subject() {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    synchronized Optional<P> living() {
        return Optional.ofNullable(life).filter(node -> node.process().isAlive());
    }

    @Nullable
    Long pid() {
        return living().map(node -> node.process().pid()).orElse(null);
    }

    synchronized State state() {
        if (life != null && !life.process().isAlive()) {
            return askedEnding == null ? State.CRASHED : askedEnding;
        }
        if (life == null || !life.isReady()) {
            return State.STARTING;
        }
        if (paused) {
            return State.PAUSED;
        }
        return isolated ? State.ISOLATED : State.RUNNING;
    }

    synchronized boolean isIsolated() {
        return isolated && living().isPresent();
    }

    /** Returns the present life, which is a new one unless the last is still going. */
    synchronized P launch() throws IOException {
        if (retired) {
            throw new LabException("the lab is going down");
        }
        if (life != null && life.process().isAlive()) {
            if (askedEnding != null) {
                throw new LabException(name + " is still stopping. Try again in a moment.");
            }
            return life;
        }
        P launched = launcher.launch();
        life = launched;
        askedEnding = null;
        paused = false;
        isolated = false;
        var unused = launched.process().onExit().thenRun(() -> reportIfCrashed(launched));
        return launched;
    }

    /** Notes why the present life is about to end, and returns it, if there is one. */
    synchronized Optional<P> expectEnd(State how) {
        Optional<P> ending = living();
        if (ending.isPresent()) {
            askedEnding = how;
        }
        return ending;
    }

    /** Begins to shut down for good, and returns the life to wait for. */
    synchronized Optional<P> retire() {
        retired = true;
        Optional<P> ending = expectEnd(State.STOPPED);
        ending.ifPresent(NodeProcess::dismiss);
        return ending;
    }

    /** Gives the order, unless there is nothing to change. Its future completes when it has been carried out. */
    synchronized Optional<CompletableFuture<?>> setPaused(boolean wanted) throws LabException {
        P node = requireReady();
        if (paused == wanted) {
            return Optional.empty();
        }
        paused = wanted;
        return Optional.of(wanted ? node.pause() : node.resume());
    }

    /** Tells whether this is a change. It is for the caller to tell the brokers. */
    synchronized boolean setIsolated(boolean wanted) throws LabException {
        requireReady();
        boolean changed = isolated != wanted;
        isolated = wanted;
        return changed;
    }

    private P requireReady() throws LabException {
        return living().filter(node -> node.isReady() && askedEnding == null)
                .orElseThrow(() -> new LabException(name + " is not running: its state is " + state() + "."));
    }

    private synchronized void reportIfCrashed(P ended) {
        if (ended.equals(life) && askedEnding == null && ended.isReady()) {
            news.accept(subject() + " has crashed, with exit status "
                    + ended.process().exitValue() + ". " + ended.seeLog());
        }
    }
}
