package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WireDemoTest {
    @Test
    void theDemoShowsWhatReallyHappened(@TempDir Path scratch) {
        var out = new StringWriter();
        new WireDemo().run(new DemoContext(new Narrator(new PrintWriter(out)), scratch, scratch, scratch));

        assertThat(out.toString().replaceAll("\\s+", " "))
                .contains(
                        "client \"rdkafka\" is sending request 1, for API 18 (ApiVersions) in version 3",
                        "00 23 error = UNSUPPORTED_VERSION",
                        "00 04 6c 6f 67 73 topics[0].name = \"logs\"",
                        "05 6c 6f 67 73 topics[0].name = \"logs\"",
                        "topics: a length of 2000000000 is impossible",
                        "has 3 requests in flight",
                        "2 Metadata v9 for orders orders: UNKNOWN_TOPIC_OR_PARTITION",
                        "finds no version of Produce");
    }
}
