package dev.logwright.coordination.zookeeper.real;

import java.util.concurrent.Callable;

/**
 * Every method of Curator's says that it throws {@link Exception}. A background request reports ZooKeeper's failures to
 * its callback, so whatever it does throw is a fault in the program.
 */
final class Curator {
    interface Action {
        void run() throws Exception;
    }

    private Curator() {}

    static <T> T call(Callable<T> call) {
        try {
            return call.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("Curator would not take a request", e);
        }
    }

    static void run(Action action) {
        call(() -> {
            action.run();
            return true; // Any value will do.
        });
    }
}
