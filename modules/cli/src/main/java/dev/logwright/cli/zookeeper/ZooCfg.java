package dev.logwright.cli.zookeeper;

import static dev.logwright.broker.settings.Spelling.quote;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Spelling;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Member;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Timing;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a server's settings, under ZooKeeper's names. ZooKeeper's own reader takes any key that it does not know for a
 * system property, so a misspelt one passes unseen. Here it is refused, as is one that asks for security.
 */
final class ZooCfg {
    private static final int DEFAULT_TICK_MILLIS = 500;
    private static final int MAX_PORT = 65_535;
    private static final int LONGEST_TICK_MILLIS = 60_000;
    private static final int MOST_TICKS = 20_000;

    private static final List<String> KNOWN = List.of(
            "dataDir",
            "dataLogDir",
            "clientPort",
            "clientPortAddress",
            "maxClientCnxns",
            "tickTime",
            "initLimit",
            "syncLimit",
            "minSessionTimeout",
            "maxSessionTimeout");

    /** Common in tutorials' files, and safe to do without. */
    private static final String IGNORED =
            "(admin|autopurge|metricsProvider)\\..*|4lw\\.commands\\.whitelist|standaloneEnabled";

    private final Map<String, String> values;

    ZooCfg(Map<String, String> values) {
        this.values = values;
    }

    List<String> ignored() {
        return values.keySet().stream().filter(key -> key.matches(IGNORED)).toList();
    }

    /** Throws an {@link InvalidSettingException} that names the first thing that is wrong. */
    ZooKeeperSettings settings(@Nullable Integer givenId) throws IOException {
        values.keySet().forEach(ZooCfg::requireKnown);
        Path dataDir = path("dataDir")
                .orElseThrow(
                        () -> new InvalidSettingException("it needs a folder for its data: set dataDir, or --dir"));
        List<ServerLine> lines = ServerLine.allIn(values);
        Optional<ServerLine> own = ownLine(lines, dataDir, givenId);

        String usualHost = own.map(ServerLine::clientHost).orElse("127.0.0.1");
        String host = values.getOrDefault("clientPortAddress", usualHost);
        if (host.isBlank()) {
            throw new InvalidSettingException("clientPortAddress is empty; 0.0.0.0 stands for every address");
        }
        int usualPort = own.flatMap(ServerLine::client).map(Address::port).orElse(ConnectString.DEFAULT_PORT);
        List<Member> members = lines.stream().map(ServerLine::member).toList();
        return new ZooKeeperSettings(
                new Address(host, number("clientPort", usualPort, 0, MAX_PORT)),
                dataDir,
                path("dataLogDir").orElse(dataDir),
                timing(),
                number("maxClientCnxns", 0, 0, Integer.MAX_VALUE),
                own.map(line -> line.member().id()).orElse(0),
                members);
    }

    private static Optional<ServerLine> ownLine(List<ServerLine> lines, Path dataDir, @Nullable Integer givenId)
            throws IOException {
        if (lines.isEmpty()) {
            if (givenId != null) {
                throw new InvalidSettingException("--id is for a member of an ensemble, but no server.N is set");
            }
            return Optional.empty();
        }
        int id = MyId.find(dataDir, givenId);
        return Optional.of(lines.stream()
                .filter(line -> line.member().id() == id)
                .findAny()
                .orElseThrow(() ->
                        new InvalidSettingException("this is server " + id + ", but server." + id + " is not set")));
    }

    private Timing timing() {
        Timing usual = Timing.ofTick(number("tickTime", DEFAULT_TICK_MILLIS, 1, LONGEST_TICK_MILLIS));
        int shortest = number("minSessionTimeout", usual.minSessionMillis(), 1, Integer.MAX_VALUE);
        return new Timing(
                usual.tickMillis(),
                shortest,
                number("maxSessionTimeout", Math.max(shortest, usual.maxSessionMillis()), shortest, Integer.MAX_VALUE),
                number("initLimit", usual.initTicks(), 1, MOST_TICKS),
                number("syncLimit", usual.syncTicks(), 1, MOST_TICKS));
    }

    private int number(String key, int otherwise, int least, int most) {
        String text = values.get(key);
        if (text == null) {
            return otherwise;
        }
        if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw new InvalidSettingException(
                    key + " cannot be " + quote(text) + ": it must be a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text);
    }

    private Optional<Path> path(String key) {
        String text = values.getOrDefault(key, "");
        if (text.matches("(?s)[\"'~].*|.*\\p{Cntrl}.*")) {
            throw new InvalidSettingException(
                    key + " cannot be " + quote(text) + ": write the path in full, with / and without quotes");
        }
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException e) {
            throw new InvalidSettingException(key + " cannot be " + quote(text) + ": " + e.getReason());
        }
    }

    private static void requireKnown(String key) {
        if (!KNOWN.contains(key) && !key.matches(IGNORED) && !key.startsWith(ServerLine.PREFIX)) {
            throw new InvalidSettingException(
                    "this server has no setting " + quote(key) + "; the nearest is " + Spelling.nearest(key, KNOWN));
        }
    }
}
