package dev.logwright.cli.zookeeper;

import static dev.logwright.broker.settings.Spelling.quote;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Member;
import dev.logwright.runtime.Address;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A setting {@code server.N=host:quorumPort:electionPort[:participant][;[host:]clientPort]}. */
record ServerLine(Member member, Optional<Address> client) {
    static final String PREFIX = "server.";

    private static final int HIGHEST_ID = 255;
    private static final String HOST = "[\\w.-]+|\\[[\\w:.%]+]";
    private static final Pattern FORM =
            Pattern.compile("(?<host>" + HOST + "):(?<quorum>[1-9]\\d*):(?<election>[1-9]\\d*)"
                    + "(:participant)?(;((?<clientHost>" + HOST + "):)?(?<clientPort>\\d+))?");

    static List<ServerLine> allIn(Map<String, String> values) {
        List<ServerLine> lines = new ArrayList<>();
        Set<Address> taken = new HashSet<>();
        values.forEach((key, text) -> {
            if (key.startsWith(PREFIX)) {
                ServerLine line = parse(key, text);
                for (Address address : List.of(line.member.quorum(), line.member.election())) {
                    if (!taken.add(address)) {
                        throw new InvalidSettingException(key + " uses " + address + ", which is given twice");
                    }
                }
                lines.add(line);
            }
        });
        return lines;
    }

    String clientHost() {
        return client.orElse(member.quorum()).host();
    }

    private static ServerLine parse(String key, String text) {
        String id = key.substring(PREFIX.length());
        if (!id.matches("0|[1-9][0-9]{0,2}") || Integer.parseInt(id) > HIGHEST_ID) {
            throw new InvalidSettingException(quote(key) + " must end in a number from 0 to " + HIGHEST_ID);
        }
        Matcher parts = FORM.matcher(text);
        String problem = key + " cannot be " + quote(text) + ": ";
        if (!parts.matches()) {
            throw new InvalidSettingException(problem + "it must be a host and two ports, such as zk1:2888:3888");
        }
        try {
            String host = parts.group("host");
            var member = new Member(
                    Integer.parseInt(id),
                    Address.parse(host + ":" + parts.group("quorum")),
                    Address.parse(host + ":" + parts.group("election")));
            String clientHost = Optional.ofNullable(parts.group("clientHost")).orElse(host);
            return new ServerLine(
                    member,
                    Optional.ofNullable(parts.group("clientPort")).map(port -> Address.parse(clientHost + ":" + port)));
        } catch (IllegalArgumentException e) {
            throw new InvalidSettingException(problem + e.getMessage());
        }
    }
}
