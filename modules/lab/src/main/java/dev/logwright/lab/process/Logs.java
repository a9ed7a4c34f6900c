package dev.logwright.lab.process;

/** The log of a process that serves. Other commands keep their standard error for errors. */
public final class Logs {
    private Logs() {}

    /**
     * Logs to standard error, with timestamps. Call it before anything asks for a logger, because SLF4J reads its
     * settings once. A setting given on the JVM's command line is left as it is.
     */
    public static void turnOn() {
        setUnlessGiven("defaultLogLevel", "info");
        setUnlessGiven("showDateTime", "true");
        setUnlessGiven("dateTimeFormat", "yyyy-MM-dd HH:mm:ss.SSS");
        setUnlessGiven("showThreadName", "false");
        setUnlessGiven("showShortLogName", "true");
        // Both print a stack trace for each attempt to connect. The broker says once that ZooKeeper is away.
        setUnlessGiven("log.org.apache.curator", "off");
        setUnlessGiven("log.org.apache.zookeeper", "error");
    }

    private static void setUnlessGiven(String name, String value) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value);
    }
}
