<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright-exercises</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-exercises-semantics</artifactId>
  <description>The exercises of chapter 10.</description>

  <dependencies>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-semantics</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-simulator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-example-streams</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
