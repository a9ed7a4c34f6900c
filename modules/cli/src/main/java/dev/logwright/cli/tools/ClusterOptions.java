package dev.logwright.cli.tools;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which cluster a tool talks to, and how. */
public final class ClusterOptions {
    public static final String SERVERS_HELP = "One or more of the cluster's brokers, separated by commas.";

    @Option(names = "--bootstrap-server", required = true, paramLabel = "HOST:PORT", description = SERVERS_HELP)
    @SuppressWarnings("NullAway.Init")
    private String servers;

    @Option(names = "--command-config", paramLabel = "FILE", description = "A properties file of client settings.")
    private @Nullable Path file;

    public Clients clients(Tool tool) throws IOException {
        return new Clients(tool, servers, tool.properties(file, Map.of()));
    }
}
