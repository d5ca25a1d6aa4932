# Reads a JSON list of command lines, and prints how PowerShell would bind the parameters of each. It runs none of them.
using namespace System.Management.Automation.Language
$ErrorActionPreference = 'Stop'

# PowerShell has these aliases only on Windows.
@{ rm = 'Remove-Item'; rmdir = 'Remove-Item'; cat = 'Get-Content'; cp = 'Copy-Item'; mv = 'Move-Item'; ac = 'Add-Content' }.
    GetEnumerator() | ForEach-Object { Set-Alias $_.Key $_.Value }

$results = foreach ($line in [IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd() | ConvertFrom-Json) {
    $errors = $null
    $tree = [Parser]::ParseInput($line, [ref]$null, [ref]$errors)
    $problems = @($errors | ForEach-Object Message)
    $bound = @{}
    foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        $binding = [StaticParameterBinder]::BindCommand($command, $true)
        $problems += @($binding.BindingExceptions.Values | ForEach-Object { $_.BindingException.Message })
        foreach ($entry in $binding.BoundParameters.GetEnumerator()) {
            $bound[$entry.Key] = $entry.Value.Value ? $entry.Value.Value.Extent.Text : "$($entry.Value.ConstantValue)"
        }
    }
    @{ line = $line; problems = $problems; bound = $bound }
}
ConvertTo-Json @($results) -Depth 4 -Compress -EscapeHandling EscapeNonAscii
