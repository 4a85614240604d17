<#
.SYNOPSIS
Exports HPC Pack's accounting for `jobmart load`.

.DESCRIPTION
Writes one file of JSON lines with the job history, the allocations, the jobs and tasks that the scheduler still
holds, and the counters of each job, each node and the cluster. All times are ISO and UTC. Only the properties
named here are read, so a job's environment never leaves the head node.

Run it on the head node as a cluster administrator, at least daily: allocations and tasks are kept for five days.
Exports may overlap.

.EXAMPLE
.\Export-Jobmart.ps1 -Folder \\files\accounting\wind -Days 365
#>
[CmdletBinding()]
param(
    [Parameter(Mandatory = $true)] [string] $Folder,
    [double] $Days = 3,
    [string] $HeadNode = $(if ($env:CCP_SCHEDULER) { $env:CCP_SCHEDULER } else { 'localhost' }),
    [string] $Reporting = 'Server=.\COMPUTECLUSTER;Database=HPCReporting;Integrated Security=True'
)
$ErrorActionPreference = 'Stop'

$jobAndTask = @(
    'Name', 'State', 'CreateTime', 'SubmitTime', 'StartTime', 'EndTime', 'ChangeTime', 'RequeueCount', 'Runtime',
    'HasRuntime', 'IsExclusive', 'UnitType', 'ErrorMessage', 'AllocatedNodes', 'MinimumNumberOfCores',
    'MaximumNumberOfCores', 'MinimumNumberOfSockets', 'MaximumNumberOfSockets', 'MinimumNumberOfNodes',
    'MaximumNumberOfNodes'
)
$jobMembers = $jobAndTask + @(
    'Id', 'Owner', 'UserName', 'Project', 'JobTemplate', 'Pool', 'NodeGroups', 'Priority', 'RunUntilCanceled',
    'ServiceName', 'FailOnTaskFailure'
)
$taskMembers = $jobAndTask + @('Type', 'CommandLine', 'ExitCode', 'AllocatedCoreIds')
$nodeMembers = 'Id', 'Name', 'State', 'JobType', 'NodeGroups', 'MemorySize', 'NumberOfCores', 'NumberOfSockets'

# These have no member on the API's objects, and are read from the store.
$storedOfJobsAndTasks = @(
    'AllocatedCores', 'AllocatedSockets', 'ErrorCode', 'ErrorParams', 'ProcessIds', 'Timestamp', 'TotalNodeCount',
    'TotalSocketCount', 'TotalCoreCount'
)
$storedOfNodes = @(
    'JobScheduled', 'ReadyForTask', 'TaskScheduled', 'JobTaskScheduled', 'TaskDispatched', 'TaskRunning', 'CloseTask',
    'CloseTaskDispatched', 'TaskClosed', 'CloseJob'
) | ForEach-Object { $_ + 'ResourceCount' }

function ConvertTo-Plain($Value) {
    if ($null -eq $Value -or $Value -is [DBNull]) { return $null }
    if ($Value -is [datetime]) {
        # The API and the database give UTC without saying so.
        if ($Value.Kind -eq 'Local') { $Value = $Value.ToUniversalTime() }
        return [datetime]::SpecifyKind($Value, 'Utc').ToString('o', [cultureinfo]::InvariantCulture)
    }
    if ($Value -is [enum]) { return $Value.ToString() }
    if ($Value -is [byte[]]) { return [BitConverter]::ToString($Value).Replace('-', '') }
    if ($Value -is [string] -or $Value.GetType().IsPrimitive -or $Value -is [decimal]) { return $Value }
    if ($Value -is [Collections.IEnumerable]) {
        $items = foreach ($item in $Value.GetEnumerator()) {
            if ($item.PSObject.Properties['Key']) { '{0}:{1}' -f $item.Key, $item.Value } else { "$item" }
        }
        return $items -join ','
    }
    return "$Value"
}

function Add-Members($Row, $Object, $Names) {
    if ($null -eq $Names) { $Names = $Object.PSObject.Properties.Name }
    foreach ($name in $Names) {
        if ($Object.PSObject.Properties[$name]) { $Row[$name] = ConvertTo-Plain $Object.$name }
    }
}

function New-Row { [ordered]@{ RowTime = ConvertTo-Plain ([datetime]::UtcNow) } }

function Write-Row($Row) { $writer.WriteLine((ConvertTo-Json -InputObject $Row -Compress)) }

function Write-View($Connection, $Query, $Since) {
    $command = $Connection.CreateCommand()
    $command.CommandText = $Query
    $command.CommandTimeout = 600
    [void] $command.Parameters.AddWithValue('@since', $Since)
    $reader = $command.ExecuteReader()
    try {
        while ($reader.Read()) {
            $row = [ordered]@{}
            for ($at = 0; $at -lt $reader.FieldCount; $at++) {
                $row[$reader.GetName($at)] = ConvertTo-Plain $reader.GetValue($at)
            }
            Write-Row $row
        }
    }
    finally { $reader.Close() }
}

# Store properties by the value of a key property. Versions differ here, so a failure only costs these.
function Read-Store([scriptblock] $Open, $Key, $Names) {
    $rows = @{}
    try {
        $ids = New-Object Microsoft.Hpc.Scheduler.PropertyIdCollection
        $ids.Add($Key)
        foreach ($name in $Names) { $ids.Add([Microsoft.Hpc.Scheduler.Properties.StorePropertyIds]::$name) }
        foreach ($stored in (& $Open $ids)) {
            $values = [ordered]@{}
            for ($at = 0; $at -lt $Names.Count; $at++) {
                $cell = $stored.Props[$at + 1]
                if ($cell.Id.Name -ne 'Error') { $values[$Names[$at]] = ConvertTo-Plain $cell.Value }
            }
            $rows["$($stored.Props[0].Value)"] = $values
        }
    }
    catch {
        if (-not $script:isWarned) { Write-Warning "Some properties that only the store has are left out: $_" }
        $script:isWarned = $true
    }
    return $rows
}

function Add-Stored($Row, $Stored, $Key) {
    if ($Stored["$Key"]) { foreach ($pair in $Stored["$Key"].GetEnumerator()) { $Row[$pair.Key] = $pair.Value } }
}

function Write-Job($Job, $StoredOfJobs) {
    $counters = $Job.GetCounters()
    $row = New-Row
    Add-Members $row $Job $jobMembers
    Add-Members $row $counters
    Add-Stored $row $StoredOfJobs $Job.Id
    Write-Row $row

    $row = New-Row
    $row['JobId'] = $Job.Id
    Add-Members $row $counters
    Write-Row $row

    $taskKey = [Microsoft.Hpc.Scheduler.Properties.TaskPropertyIds]::TaskId
    $stored = Read-Store { $Job.OpenTaskEnumerator($args[0], $null, $null, $true) } $taskKey (@('Id') + $storedOfJobsAndTasks)
    foreach ($task in $Job.GetTaskList($null, $null, $true)) {
        $row = New-Row
        Add-Members $row $task.TaskId ('ParentJobId', 'JobTaskId', 'InstanceId')
        Add-Members $row $task $taskMembers
        Add-Members $row $task.GetCounters()
        Add-Stored $row $stored $task.TaskId
        Write-Row $row
    }
}

if (-not ('Microsoft.Hpc.Scheduler.Scheduler' -as [type])) {
    Add-Type -Path (Join-Path $env:CCP_HOME 'Bin\Microsoft.Hpc.Scheduler.Properties.dll')
    Add-Type -Path (Join-Path $env:CCP_HOME 'Bin\Microsoft.Hpc.Scheduler.dll')
}
$now = [datetime]::UtcNow
$since = $now.AddDays(-$Days)
$name = 'hpcpack-{0}.jsonl' -f $now.ToString('yyyyMMddTHHmmssZ', [cultureinfo]::InvariantCulture)
$Folder = (New-Item -ItemType Directory -Force -Path $Folder).FullName
# jobmart leaves hidden names alone, so it never reads a file that is half written.
$partial = Join-Path $Folder ".$name"
$writer = New-Object IO.StreamWriter($partial, $false, (New-Object Text.UTF8Encoding($false)))
try {
    $connection = New-Object System.Data.SqlClient.SqlConnection($Reporting)
    $connection.Open()
    try {
        Write-View $connection 'SELECT * FROM HpcReportingView.JobHistoryView WHERE EventTime >= @since' $since
        # All rows of each recent job, since one that shrank gave some cores back long ago.
        $recent = 'SELECT JobID FROM HpcReportingView.AllocationHistoryView WHERE EndTime IS NULL OR EndTime >= @since'
        Write-View $connection "SELECT * FROM HpcReportingView.AllocationHistoryView WHERE JobID IN ($recent)" $since
    }
    finally { $connection.Close() }

    $scheduler = New-Object Microsoft.Hpc.Scheduler.Scheduler
    $scheduler.Connect($HeadNode)
    $id = [Microsoft.Hpc.Scheduler.Properties.StorePropertyIds]::Id
    $stored = Read-Store { $scheduler.OpenJobEnumerator($args[0], $null, $null) } $id (@('JobType') + $storedOfJobsAndTasks)
    foreach ($job in $scheduler.GetJobList($null, $null)) {
        $hasEnded = 'Finished', 'Failed', 'Canceled' -contains "$($job.State)"
        if ($hasEnded -and $job.ChangeTime -lt $since) { continue }
        # A job can be purged while it is read, and its history is already written.
        try { Write-Job $job $stored } catch { Write-Warning "Job $($job.Id) is incomplete: $_" }
    }

    $stored = Read-Store { $scheduler.OpenNodeEnumerator($args[0], $null, $null) } $id $storedOfNodes
    foreach ($node in $scheduler.GetNodeList($null, $null)) {
        $row = New-Row
        Add-Members $row $node $nodeMembers
        Add-Members $row $node.GetCounters()
        Add-Stored $row $stored $node.Id
        Write-Row $row
    }

    $row = New-Row
    $row['ClusterName'] = $HeadNode
    $version = $scheduler.GetServerVersion()
    $row['Version'] = $version.Major, $version.Minor, $version.Build, $version.Revision -join '.'
    Add-Members $row $scheduler.GetCounters()
    Write-Row $row

    $writer.Close()
    Move-Item -LiteralPath $partial -Destination (Join-Path $Folder $name) -Force -PassThru
}
finally {
    $writer.Close()
    if (Test-Path -LiteralPath $partial) { Remove-Item -LiteralPath $partial -Force }
}
