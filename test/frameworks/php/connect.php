<?php

// As much of a Laravel application as migrations and models need.

use Illuminate\Database\Capsule\Manager;
use Illuminate\Support\Facades\Facade;

require 'Illuminate/Database/autoload.php';
require 'Illuminate/Filesystem/autoload.php';
require 'Illuminate/Pagination/autoload.php';
require 'Symfony/Component/Process/autoload.php';
require 'Symfony/Component/Uid/autoload.php';

$capsule = new Manager();
foreach (['default' => '', 'copy' => '_copy'] as $name => $suffix) {
    $capsule->addConnection([
        'driver' => 'pgsql',
        'host' => getenv('PGHOST'),
        'port' => 5432,
        'username' => getenv('PGUSER'),
        'password' => '',
        'database' => getenv('PGDATABASE') . $suffix,
        'timezone' => 'UTC',
    ], $name);
}
$capsule->bootEloquent();
$capsule->getContainer()->instance('db', $capsule->getDatabaseManager());
$capsule->getContainer()->instance('db.schema', $capsule->getConnection()->getSchemaBuilder());
Facade::setFacadeApplication($capsule->getContainer());
