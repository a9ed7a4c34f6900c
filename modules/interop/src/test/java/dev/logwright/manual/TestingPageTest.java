package dev.logwright.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestingPageTest {
    @Test
    void theExampleIsATestThatRunsHere() throws IOException {
        List<String> test = Files.readAllLines(Path.of("src/test/java/dev/logwright/manual/OrdersTest.java"));
        List<String> withoutItsPackage = test.subList(2, test.size());

        assertThat(Files.readAllLines(Path.of("../../docs/manual/testing-your-application.md")))
                .containsSequence(withoutItsPackage);
    }
}
