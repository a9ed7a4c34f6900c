<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-example-streams</artifactId>
  <description>A Kafka Streams word count, exactly once. The last capstone runs it too.</description>

  <properties>
    <example.class>dev.logwright.examples.streams.WordCount</example.class>
    <exec.skip>false</exec.skip>
    <excludedGroups>native-clients</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>4.4.0</version>
      <exclusions>
        <!-- The counts are kept in memory, which spares every student this large download. -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-lab</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>native-clients</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>
  </profiles>
</project>
