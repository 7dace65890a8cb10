<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.aer1</groupId>
    <artifactId>aer1-examples</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>aer1-example-agent</artifactId>
  <description>A small agent does real work, and its job is verified.</description>

  <properties>
    <example.main>dev.aer1.example.agent.Main</example.main>
    <example.skip>false</example.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-journal</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-server</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
