package dev.logwright.lab.process;

/** Threads that keep no JVM alive. */
final class Daemons {
    private Daemons() {}

    static void start(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }
}
